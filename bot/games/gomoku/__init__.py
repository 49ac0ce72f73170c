"""Gomoku."""

from bot.games import balanced
from bot.games.contract import Game, Variant
from bot.games.gomoku import formats, lessons, look, rules, swap2
from bot.i18n import _

GAME: Game[rules.Position, rules.Position] = Game(
    name="gomoku",
    rules=rules,
    look=look,
    lessons=lessons.LESSONS,
    state_type=rules.Position,
    seats=2,
    sizes=range(rules.SIZE, rules.SIZE + 1),
    levels=range(1, 6),
    variants={
        "standard": Variant(_("Standard"), _("Exactly five in a row wins, for both sides. Six or more is nothing.")),
        "renju": Variant(
            _("Renju"),
            _(
                "⚪ wins with five or more, and ⚫ with exactly five. ⚫ may not, with one stone, make six or more, "
                "two fours or two open threes, unless it makes five too. A three is open if an allowed stone would "
                "make it a four that wins at both ends. Forbidden cells are marked ❌."
            ),
            other_words=("рэндзю", "рендзю", "连珠"),
        ),
    },
    openings={
        "swap2": Variant(
            _("Swap2"),
            _(
                "The first player places ⚫⚪⚫. The second takes a colour, or adds ⚪⚫ and lets the first choose. "
                "⚪ moves next. Whoever places should leave neither colour ahead."
            ),
        ),
        "balanced": balanced.OPENING,
    },
    tournament_words=frozenset({"standard", "swap2"}),
    reviewed=True,
    has_tactics=True,
    formats=formats.FORMATS,
    compiled=True,
    read_move=swap2.read_move,
    side_of=rules.side_of,
    is_choosing_sides=rules.is_choosing_sides,
    dealt=rules.dealt,
)
