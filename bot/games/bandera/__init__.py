"""Bandera, a one-player colour puzzle."""

from bot.games.bandera import lessons, look, rules
from bot.games.contract import Game, Variant
from bot.i18n import _

GAME: Game[rules.Board, rules.Board] = Game(
    name="bandera",
    rules=rules,
    look=look,
    lessons=lessons.LESSONS,
    state_type=rules.Board,
    seats=1,
    sizes=range(3, 11),
    variants={
        "white": Variant(_("Only white wins"), _("The puzzle is solved only when every cell is ⬜.")),
        "rainbow": Variant(
            _("Rainbow"),
            _(
                "3×3 with nine colours: ⬜🟨🟩🟧🟥🟦🟫🟪⬛. The tapped cell jumps to a random later colour "
                "(⬛ wraps to ⬜). Every other cell with a colour earlier than the new one moves one back "
                "(⬜ wraps to ⬛). Any one colour wins, and the score is 27 less your taps."
            ),
            size=3,
            stochastic=True,
        ),
    },
    compiled=True,
)
