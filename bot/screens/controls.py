"""The controls under a live board.

Which there are depends only on the kind of game, and on whether it is being set up, never on the position. So each
keeps its place from the first drawing to the last, and an offer or a claim only changes a label and a colour.
"""

from enum import IntEnum
from typing import NamedTuple

from bot.games.display import Tone
from bot.i18n import _
from bot.referee import allowed
from bot.screens.actions import Menu, Verb
from bot.screens.scene import Scene
from bot.screens.screen import Button
from bot.storage.models import Proposal

SIZE, LEVEL, CLAIM = _("📐 Size"), _("🎚️ Level"), _("⌛ Claim")


class Kind(IntEnum):
    """In the order in which they get the room that there is."""

    ACTION = 0
    HINT = 1
    SECRET = 2
    CLAIM = 3
    UNDO = 4
    DRAW = 5
    OPTIONS = 6


class Control(NamedTuple):
    kind: Kind
    button: Button
    """Its label begins with an emoji, which stands for it where there is no room for words."""

    @property
    def icon(self) -> Button:
        return self.button._replace(label=self.button.label.split()[0])

    @property
    def awaits_an_answer(self) -> bool:
        return self.button.tone is Tone.GREEN


def main(scene: Scene) -> list[Control]:
    """Those that go before `⋯`, in their order there."""
    match, display = scene.match, scene.display
    found = [Control(Kind.ACTION, scene.button(label, Verb.MOVE, move)) for move, label in display.actions.items()]
    if not allowed.why_no_undo(match):
        undo = _answer(scene, Proposal.TAKEBACK) or scene.button(_("↩️ Undo"), Verb.UNDO)
        found.append(Control(Kind.UNDO, undo))
    if not allowed.why_no_hint(match) and not display.setup:
        found.append(Control(Kind.HINT, scene.button(_("💡 Hint"), Verb.HINT)))
    found += (Control(Kind.SECRET, button) for button in _secrets(scene))
    if not allowed.why_no_draw(match):
        found.append(Control(Kind.DRAW, _answer(scene, Proposal.DRAW) or scene.button(_("🤝 Draw"), Verb.DRAW)))
    return found


def last(scene: Scene) -> list[Control]:
    """The one that goes after `⋯`, if there is any. There a label that grows pushes no other button aside."""
    match = scene.match
    if match.between_people:
        due = match.claimable
        return [
            Control(
                Kind.CLAIM, scene.button(CLAIM if due else "⌛", Verb.CLAIM, tone=Tone.GREEN if due else Tone.PLAIN)
            )
        ]
    if match.level:
        return [Control(Kind.OPTIONS, scene.button(LEVEL, Verb.MENU, Menu.LEVEL))]
    if match.day is None and len(scene.sight.game.sizes_for(match.options.words)) > 1:
        return [Control(Kind.OPTIONS, scene.button(SIZE, Verb.MENU, Menu.SIZE))]
    return []


def _answer(scene: Scene, proposal: Proposal) -> Button | None:
    """The button that accepts an offer, unless the board is the offerer's own."""
    offer = scene.match.offer
    if offer is None or offer.proposal is not proposal or offer.seat == scene.board.seat:
        return None
    label = _("🤝 Accept") if proposal is Proposal.DRAW else _("↩️ Allow")
    return scene.button(label, Verb.AGREE, proposal, Tone.GREEN)


def _secrets(scene: Scene) -> list[Button]:
    """The ways to a player's secret. Their own board shows it already while they can change it."""
    secret = scene.display.secret
    if secret is None:
        return []
    if scene.viewer is not None:
        return [] if secret.editor else [scene.button(secret.label, Verb.MENU, Menu.SECRET)]
    editor = [scene.button(secret.editor, Verb.PRIVATE, "edit")] if secret.editor and scene.limits.private_links else []
    return [scene.button(secret.label, Verb.SECRET), *editor]
