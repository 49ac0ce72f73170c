"""Every game on offer, by name."""

from typing import Any

from bot.games import bandera, battleship, gomoku, reversi
from bot.games.contract import Game

AnyGame = Game[Any, Any]

_ALL: list[AnyGame] = [
    bandera.GAME,
    reversi.GAME,
    gomoku.GAME,
    battleship.GAME,
]
GAMES = {game.name: game for game in _ALL}
