"""Bandera, a one-player colour puzzle."""

from bot.games.bandera import look, rules
from bot.games.contract import Game, Variant
from bot.i18n import _

GAME: Game[rules.Board, rules.Board] = Game(
    name="bandera",
    rules=rules,
    look=look,
    state_type=rules.Board,
    seats=1,
    sizes=range(3, 11),
    variants={"white": Variant(_("Only white wins")), "rainbow": Variant(_("Rainbow"), size=3, stochastic=True)},
    compiled=True,
)
