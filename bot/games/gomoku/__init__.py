"""Gomoku."""

from bot.games.contract import Game, Variant
from bot.games.gomoku import look, rules
from bot.i18n import _

GAME: Game[rules.Position, rules.Position] = Game(
    name="gomoku",
    rules=rules,
    look=look,
    state_type=rules.Position,
    seats=2,
    sizes=range(rules.SIZE, rules.SIZE + 1),
    levels=range(1, 6),
    variants={"standard": Variant(_("Standard: exactly five")), "renju": Variant(_("Renju"))},
    reviewed=True,
    has_tactics=True,
    compiled=True,
)
