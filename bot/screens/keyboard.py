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
from bot.screens.screen import Button, Row, Select, in_rows


def rows(scene: Scene, other_parts: int) -> list[Row]:
    """`other_parts` counts the message's texts and pictures. Whatever is left out for want of room is in the menu."""
    cells, controls = _cells(scene), _controls(scene)
    extras: list[Row] = []
    for extra in _extras(scene):
        while extra and not scene.limits.holds([*cells, *controls, *extras, extra], other_parts):
            extra = () if isinstance(extra, Select) else extra[:-1]
        if extra:
            extras.append(extra)
    return [*cells, *controls, *extras] if cells else [*extras, *controls]


def for_watching(scene: Scene) -> list[Row]:
    pause = (
        scene.button(_("▶️ Go on"), Verb.PAUSE, "off") if scene.match.paused else scene.button(_("⏸️ Pause"), Verb.PAUSE)
    )
    return [(pause, scene.button(_("⏭️ Step"), Verb.STEP), scene.button(_("⏹️ Stop"), Verb.STOP))]


def _cells(scene: Scene) -> Sequence[Row]:
    grid = scene.display.grid
    if not scene.playable:
        return []
    if grid.choices is not None and grid.size > scene.limits.columns:
        return _choices(scene, grid.choices)
    move = f"{scene.data(Verb.MOVE)}{grid.move}"

    def button(cell: Cell) -> Button:
        tile = grid[cell]
        named = tile.outside and scene.window.has_corner(cell)
        return Button(HINT if cell == scene.hint else str(cell) if named else tile.label, move.format(cell), tile.tone)

    return [tuple(map(button, row)) for row in scene.window.rows()]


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


def _controls(scene: Scene) -> list[Row]:
    more = () if scene.aside else (scene.button("⋯", Verb.MENU, Menu.MORE),)
    if _jumps_fill_the_controls(scene):
        undo = [] if allowed.why_no_undo(scene.match) else [scene.button("↩️", Verb.UNDO)]
        return [(*[*_jumps(scene), *undo][: scene.limits.icons - 1], *more)]
    worded = menus.answers(scene) or (menus.common(scene)[:2] if scene.playable else menus.secrets(scene))
    zones = [Select(scene.say(_("🔍 Move the window")), _jumps(scene))] if scene.windowed else []
    return [*zones, (*worded, *more)]


def _jumps_fill_the_controls(scene: Scene) -> bool:
    return scene.windowed and len(window.jumps(scene.display.grid, scene.limits)) < scene.limits.icons


def _jumps(scene: Scene) -> tuple[Button, ...]:
    """The window in view is blue. If the hint lies outside it, the way there is marked."""
    buttons = []
    for icon, target in window.jumps(scene.display.grid, scene.limits).items():
        leads_to_hint = scene.hint is not None and scene.hint in target and scene.hint not in scene.window
        tone = Tone.BLUE if target == scene.window else Tone.GREEN if leads_to_hint else Tone.PLAIN
        label = icon if _jumps_fill_the_controls(scene) else f"{icon} {target} {HINT * leads_to_hint}".rstrip()
        buttons.append(scene.button(label, Verb.WINDOW, target.corner, tone))
    return tuple(buttons)


def _extras(scene: Scene) -> Iterator[Row]:
    """The most pressing first."""
    match, game = scene.match, scene.sight.game
    if _jumps_fill_the_controls(scene) and not scene.aside:
        yield menus.answers(scene)
    yield menus.actions(scene)
    if scene.aside:
        return
    if scene.playable:
        yield menus.secrets(scene)
    if match.fresh and not match.between_people:
        if len(game.sizes_for(match.options.words)) > 1:
            yield menus.sizes(scene)
        if match.level and (scene.display.actions or not scene.display.secret):
            yield (scene.button(_("🎚️ Level"), Verb.MENU, Menu.LEVEL), *menus.swap(scene))
