"""The buttons of a live board: its cells, one row of controls, and what else there is room for."""

from collections.abc import Iterator, Sequence

from bot.games.cells import Cell
from bot.games.display import Tone
from bot.i18n import _
from bot.referee import allowed
from bot.screens import menus, window
from bot.screens.actions import Menu, Verb
from bot.screens.emoji import HINT
from bot.screens.scene import Scene
from bot.screens.screen import Button, Row, in_rows


def rows(scene: Scene) -> list[Row]:
    found = [*_cells(scene), _controls(scene)]
    for extra in _extras(scene):
        if scene.limits.holds([*found, extra]):
            found.append(extra)
    return found


def _cells(scene: Scene) -> Sequence[Row]:
    grid = scene.display.grid
    if grid.choices is not None and grid.size > scene.limits.columns:
        return _choices(scene, grid.choices)
    return [tuple(_cell(scene, cell) for cell in row) for row in scene.window.rows()]


def _cell(scene: Scene, cell: Cell) -> Button:
    tile = scene.display.grid[cell]
    return scene.button(HINT if cell == scene.hint else tile.label, Verb.MOVE, cell, tile.tone)


def _choices(scene: Scene, cells: Sequence[Cell]) -> list[Row]:
    """A button for each legal move, by column. If they overflow, the last button turns to the other page."""
    buttons = [
        scene.button(str(cell), Verb.MOVE, cell, Tone.GREEN if cell == scene.hint else Tone.PLAIN)
        for cell in sorted(cells, key=lambda cell: (cell.column, cell.row))
    ]
    room = scene.limits.columns**2
    if len(buttons) > room:
        if scene.window.corner == Cell(0, 0):
            buttons = [*buttons[: room - 1], scene.button("▶️", Verb.WINDOW, Cell(0, 1))]
        else:
            buttons = [*buttons[1 - room :], scene.button("◀️", Verb.WINDOW, Cell(0, 0))]
    return in_rows(buttons, scene.limits.columns)


def _controls(scene: Scene) -> Row:
    more = scene.button("⋯", Verb.MENU, Menu.MORE)
    if scene.windowed:
        undo = [] if allowed.why_no_undo(scene.match) else [scene.button("↩️", Verb.UNDO)]
        return (*[*_jumps(scene), *undo][: scene.limits.icons - 1], more)
    return (*menus.common(scene)[:2], more)


def _jumps(scene: Scene) -> list[Button]:
    """The window in view is blue. If the hint lies outside it, the way there is green."""
    buttons = []
    for icon, target in window.jumps(scene.display.grid, scene.limits).items():
        leads_to_hint = scene.hint is not None and scene.hint in target and scene.hint not in scene.window
        tone = Tone.BLUE if target == scene.window else Tone.GREEN if leads_to_hint else Tone.PLAIN
        buttons.append(scene.button(icon, Verb.WINDOW, target.corner, tone))
    return buttons


def _extras(scene: Scene) -> Iterator[Row]:
    """The most pressing first. Each is in the menu too."""
    match = scene.match
    if answers := menus.answers(scene):
        yield answers
    if match.fresh and not match.between_people:
        if len(scene.sight.game.sizes) > 1:
            yield menus.sizes(scene)
        if match.level:
            yield (scene.button(_("🎚️ Level"), Verb.MENU, Menu.LEVEL), scene.button(_("🔄 Swap sides"), Verb.SWAP))
