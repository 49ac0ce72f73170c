"""Limits that keep one person or one chat from using up the bot. All lie well above real use."""

from dataclasses import dataclass

from bot.commands.context import RequestContext
from bot.errors import Refusal
from bot.i18n import _
from bot.match.model import Match
from bot.storage import matches

GAMES_A_PERSON, GAMES_A_CHAT, WATCHED_A_CHAT = 100, 1000, 3
TOO_FAST = _("That was too fast. Wait a moment and try again.")


@dataclass(frozen=True)
class Rate:
    a_second: float
    at_once: int


PRESSES, COMMANDS = Rate(30, 100), Rate(3, 60)


def check_room(context: RequestContext, match: Match) -> None:
    """Refuse if a match that has just been stored or resumed is one too many, which undoes it."""
    tx, player, chat = context.tx, context.player, context.chat
    if match.exhibition and matches.count_playing_itself(tx, chat.id) > WATCHED_A_CHAT:
        raise Refusal(_("A chat can watch {limit} games at once. Stop one first.", limit=WATCHED_A_CHAT))
    if matches.count_of_player(tx, player) > GAMES_A_PERSON:
        raise Refusal(
            _("The limit is {limit} unfinished games. Send /start, and finish or resign one.", limit=GAMES_A_PERSON)
        )
    if matches.count_in_chat(tx, chat.id) > GAMES_A_CHAT:
        raise Refusal(_("This chat has reached its limit of {limit} unfinished games.", limit=GAMES_A_CHAT))
