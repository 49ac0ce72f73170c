"""A position's grids as the page takes them: the type `Grid` in `static/protocol.d.ts`.

Cells are numbered in reading order. A grid lists each of its different tiles once, and refers to them by their places
in that list.
"""

from typing import Any

from bot.games.display import Display, Grid, Shape, Ship, Tile
from bot.games.registry import AnyGame
from bot.i18n import say

Json = dict[str, Any]


def as_json(game: AnyGame, display: Display, *, prefix: str | None, language: str) -> list[Json]:
    """`prefix` is a button's data up to its move, or None for a viewer who may not move now."""
    grids = display.in_full() if display.in_full else display.grids
    title = say(game.look.TITLE, language)
    return [{"title": title, **_grid(grid, prefix, language)} for grid in grids]


class _Palette:
    """The different tiles of one grid, numbered as they are met."""

    def __init__(self, language: str) -> None:
        self.tiles: list[Json] = []
        self._language = language
        self._by_looks: dict[object, int] = {}
        # Hashing a figure is slow, and a board is mostly the same few objects. The grid keeps them all alive.
        self._by_identity: dict[int, int] = {}

    def number(self, tile: Tile) -> int:
        number = self._by_identity.get(id(tile))
        if number is None:
            number = self._by_looks.setdefault(tile.art or (tile.figure, tile.glyph), len(self.tiles))
            self._by_identity[id(tile)] = number
            if number == len(self.tiles):
                self.tiles.append(_tile(tile, self._language))
        return number


def _tile(tile: Tile, language: str) -> Json:
    name = say(tile.spoken or tile.glyph, language)
    if tile.art:
        return {"name": name, "art": tile.art.value}
    marks = [
        {"shape": mark.name.lower(), "ink": ink} if isinstance(mark, Shape) else {"text": mark, "ink": ink}
        for mark, ink in tile.figure.marks
    ]
    return {"name": name, "figure": {"ground": tile.figure.ground, "marks": marks}}


def _grid(grid: Grid, prefix: str | None, language: str) -> Json:
    palette = _Palette(language)
    cells = [palette.number(tile) for tile in grid.tiles]
    play = None if prefix is None or grid.move is None else _play(grid, prefix, palette)
    return {
        "name": grid.name,
        "size": grid.size,
        "surface": grid.surface.value,
        "caption": say(grid.caption, language),
        "minor": grid.minor,
        "tiles": palette.tiles,
        "cells": cells,
        "last": grid.last.number(grid.size) if grid.last else None,
        "line": [cell.number(grid.size) for cell in grid.line],
        "ships": [_ship(ship, movable=play is not None) for ship in grid.ships],
        "scores": list(grid.scores),
        "play": play,
    }


def _play(grid: Grid, prefix: str, palette: _Palette) -> Json:
    """What the viewer can do on the grid now."""
    size, legal = grid.size, grid.choices if grid.legal is None else grid.legal
    return {
        "move": f"{prefix}{grid.move}",
        "shipMove": grid.ship_move and f"{prefix}{grid.ship_move}",
        "legal": None if legal is None else [cell.number(size) for cell in legal],
        "barred": [cell.number(size) for cell in grid.barred],
        "few": grid.choices is not None,
        "placed": palette.number(grid.placed) if grid.placed else None,
        "changes": {
            str(cell): [[number, palette.number(tile)] for number, tile in effect.changes.items()]
            for cell, effect in grid.effects.items()
        },
        "perhaps": {str(cell): list(effect.perhaps) for cell, effect in grid.effects.items() if effect.perhaps},
    }


def _ship(ship: Ship, *, movable: bool) -> Json:
    across, down = (ship.across, ship.down) if movable else ((), ())
    return {"cells": list(ship.cells), "sunk": ship.sunk, "across": list(across), "down": list(down)}
