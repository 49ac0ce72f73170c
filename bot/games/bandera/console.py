"""Bandera for other people's tools."""

import re
import unicodedata
from random import Random

from bot.games.bandera import GAME, engine
from bot.games.bandera.rules import Board


def solve(line: str, rng: Random) -> str:
    """Rows of digits (0 white, 1 red, 2 black) joined by `/` give the cells to tap."""
    rows = re.sub(r"\s", "", unicodedata.normalize("NFKC", line)).strip("/").split("/")
    if stray := re.search("[^012]", "".join(rows)):
        raise ValueError(f"{stray[0]!r} is not a colour; colours are 0, 1 and 2, as in 012/120/201")
    if len(rows) not in GAME.sizes or any(len(row) != len(rows) for row in rows):
        raise ValueError("the board must be a square of 3 to 10 rows joined by /, as in 012/120/201")
    return " ".join(engine.par(Board(len(rows), tuple(map(int, "".join(rows))))))
