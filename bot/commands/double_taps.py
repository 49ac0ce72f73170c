"""Telling a double tap from two taps.

A chat redraws under the finger, so the second half of a double tap can land on a button that the player never saw.
"""

from bot.commands.visit import Visit
from bot.screens.actions import Action, Verb
from bot.screens.spots import Spot
from bot.storage import presses
from bot.storage.presses import StoredPress

SECONDS = 0.6


def is_second_half(visit: Visit, spot: Spot, action: Action | None) -> bool:
    """Whether a press repeats the person's last, with nobody else's between. If not, it is stored as their last."""
    tx, message = visit.tx, f"{visit.chat.id} {visit.request.message}"
    on_cell = action is not None and action.verb is Verb.MOVE
    match_id = action.match_id if action else None
    press = StoredPress(visit.player.id, message, match_id, spot.layout, spot.place, on_cell, tx.now)
    last = presses.latest(tx, visit.player.id)
    if (
        last
        and 0 <= tx.now - last.at < SECONDS
        and _may_be_the_same_place(last, press)
        and not (_turns_a_page(action) and last.layout == press.layout)
        and not presses.followed_by_another(tx, last)
    ):
        return True
    presses.save(tx, press, replacing=last is not None)
    return False


def _may_be_the_same_place(first: StoredPress, second: StoredPress) -> bool:
    """When the layout has changed, or a message has come or gone and scrolled the chat, any button may be there."""
    if first.message != second.message:
        return not first.on_cell
    return first.layout != second.layout or first.place == second.place


def _turns_a_page(action: Action | None) -> bool:
    """People step through a review as fast as they can."""
    return action is not None and action.verb is Verb.REVIEW and bool(action.argument)
