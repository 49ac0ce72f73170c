"""Reversi."""

from dataclasses import replace

from bot.games import balanced
from bot.games.contract import Game
from bot.games.reversi import formats, lessons, look, rules

GAME: Game[rules.Position, rules.Position] = Game(
    name="reversi",
    rules=rules,
    look=look,
    lessons=lessons.LESSONS,
    state_type=rules.Position,
    seats=2,
    sizes=range(rules.SIZE, rules.SIZE + 1),
    levels=range(1, 6),
    openings={"balanced": replace(balanced.OPENING, other_words=("xot",))},
    reviewed=True,
    has_tactics=True,
    sudden_death=False,
    separators=("", ""),
    formats=formats.FORMATS,
    compiled=True,
    dealt=rules.dealt,
)
