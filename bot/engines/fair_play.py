"""Keeping the engine's opinions away from a game that the asker is still playing against a person."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from bot.errors import Refusal
from bot.games.cells import Cell, all_cells
from bot.games.registry import AnyGame
from bot.i18n import _
from bot.match.model import Player
from bot.referee import referee
from bot.storage import archive, matches
from bot.storage.database import Transaction

STILL_PLAYING = _("You are playing this position against a person. Finish that game first.")
LOOKING_AHEAD = 2
"""A position with so many more pieces still counts, in whatever order they were put down."""

Pieces = frozenset[tuple[Cell, object]]


def check(tx: Transaction, player: Player, game: AnyGame, line: Iterable[Any]) -> None:
    """Refuse a line of play that reaches the position of one of the player's live games, however turned or mirrored.

    `line` gives its states from the game's start. Nearly every line passes through that and a first move, so those
    count only where the line ends. A dealt opening is one of many, and always counts.
    """
    playing = archive.live_against_people(tx, player, game.name)
    states = list(line) if playing else []
    for match_id in playing:
        match = matches.get_unlocked(tx, match_id)
        size = match.options.size
        live = _pieces(game, referee.state_of(tx, match), size)
        images = set(_images(live, size))
        commonplace = sum(match.head.turns) <= 1 and not match.history.dealt
        for state in states[-1:] if commonplace else states:
            pieces = _pieces(game, state, size)
            if len(pieces) > len(live) + LOOKING_AHEAD:
                break
            if any(image <= pieces for image in images):
                raise Refusal(STILL_PLAYING)


def _pieces(game: AnyGame, state: Any, size: int) -> Pieces:
    view = game.rules.view(state, None)
    found = ((cell, game.rules.piece(view, cell)) for cell in all_cells(size))
    return frozenset((cell, piece) for cell, piece in found if piece is not None)


def _images(pieces: Pieces, size: int) -> Iterator[Pieces]:
    """The eight ways in which a square board can be turned and mirrored."""
    forwards, backwards = range(size), range(size)[::-1]
    for rows, columns in product((forwards, backwards), repeat=2):
        yield frozenset((Cell(rows[cell.row], columns[cell.column]), piece) for cell, piece in pieces)
        yield frozenset((Cell(columns[cell.column], rows[cell.row]), piece) for cell, piece in pieces)
