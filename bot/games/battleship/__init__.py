"""Battleship."""

from bot.games.battleship import fleet, lessons, look, rules, setup
from bot.games.contract import Game, Variant
from bot.i18n import _

GAME: Game[rules.Battle, rules.Chart] = Game(
    name="battleship",
    rules=rules,
    look=look,
    lessons=lessons.LESSONS,
    state_type=rules.Battle,
    seats=2,
    sizes=range(fleet.SIZE, fleet.SIZE + 1),
    levels=range(1, 6),
    variants={
        "blind": Variant(
            _("Blind: sinkings are not told"),
            _("A shot says only hit or miss. No sinking is announced, and no water is marked for you."),
        )
    },
    undo=False,
    disclose=rules.disclose,
    setup=setup,
    is_turn=setup.is_shot,
    separators=(" ", ", "),
    compiled=True,
)
