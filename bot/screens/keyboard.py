"""The keyboard of a live board: its cells and its controls, in a layout that stays the same throughout a game."""

from collections.abc import Sequence

from bot.games.cells import Cell
from bot.games.display import Tone
from bot.i18n import _
from bot.screens import controls, window
from bot.screens.actions import Menu, Verb
from bot.screens.controls import Control
from bot.screens.emoji import HINT
from bot.screens.scene import Scene
from bot.screens.screen import Button, Row, Select, in_rows

ROWS_OF_A_LIST = 4
WORDED_IN_A_ROW = 4


def rows(scene: Scene, other_parts: int) -> list[Row]:
    """`other_parts` counts the message's texts and pictures. Whatever is left out for want of room is in the menu."""
    cells, main, last = _cells(scene), controls.main(scene), controls.last(scene)
    if not cells:
        return [*in_rows(_worded(main), 2), (_more(scene), *_worded(last))]
    if not scene.windowed:
        return [*cells, (*_worded(main), _more(scene), *_worded(last))]
    jumps = _jumps(scene)
    if len(jumps) > scene.limits.columns:
        return [
            *cells,
            Select(scene.say(_("🔍 Move the window")), jumps),
            (*_worded(main), _more(scene), *_worded(last)),
        ]
    spare = scene.limits.columns - len(jumps) - 1
    if len(main) + len(last) <= spare and not (scene.display.actions or scene.display.secret):
        return [*cells, (*jumps, *_icons(main), _more(scene), *_icons(last))]
    return [*cells, *_in_two_rows(scene, cells, jumps, main, last, other_parts)]


def _in_two_rows(
    scene: Scene, cells: Sequence[Row], jumps: tuple[Button, ...], main: list[Control], last: list[Control], parts: int
) -> list[Row]:
    """The arrows and `⋯` above, and as many worded controls below as the platform has room for."""
    beside, below = (last, main) if len(jumps) + 1 < scene.limits.columns else ([], [*main, *last])
    above, left_out = (*jumps, _more(scene), *_icons(beside)), []
    while len(below) > WORDED_IN_A_ROW or not scene.limits.holds([*cells, above, _worded(below)], parts):
        left_out.append(max(reversed(below), key=lambda control: control.kind))
        below = [control for control in below if control is not left_out[-1]]
    more = _more(scene, calling=any(control.awaits_an_answer for control in left_out))
    return [(*jumps, more, *_icons(beside)), *filter(None, [_worded(below)])]


def _worded(chosen: Sequence[Control]) -> tuple[Button, ...]:
    return tuple(control.button for control in chosen)


def _icons(chosen: Sequence[Control]) -> tuple[Button, ...]:
    return tuple(control.icon for control in chosen)


def _more(scene: Scene, *, calling: bool = False) -> Button:
    return scene.button("⋯", Verb.MENU, Menu.MORE, Tone.GREEN if calling else Tone.PLAIN)


def for_watching(scene: Scene) -> list[Row]:
    pause = (
        scene.button(_("▶️ Go on"), Verb.PAUSE, "off") if scene.match.paused else scene.button(_("⏸️ Pause"), Verb.PAUSE)
    )
    return [(pause, scene.button(_("⏭️ Step"), Verb.STEP), scene.button(_("⏹️ Stop"), Verb.STOP))]


def _cells(scene: Scene) -> Sequence[Row]:
    grid = scene.display.grid
    if not scene.playable:
        return []
    if scene.lists_moves:
        return _choices(scene, grid.choices or ())
    move = f"{scene.data(Verb.MOVE)}{grid.move}"

    def button(cell: Cell) -> Button:
        tile = grid[cell]
        named = tile.free and scene.window.has_corner(cell)
        return Button(HINT if cell == scene.hint else str(cell) if named else tile.label, move.format(cell), tile.tone)

    return [tuple(map(button, row)) for row in scene.window.rows()]


def _choices(scene: Scene, cells: Sequence[Cell]) -> list[Row]:
    """A button for each legal move, by column, and blanks for the rest. If they overflow, the last turns the page."""
    ordered = sorted(cells, key=lambda cell: (cell.column, cell.row))
    buttons = [
        scene.button(str(cell), Verb.MOVE, cell, Tone.GREEN if cell == scene.hint else Tone.PLAIN) for cell in ordered
    ]
    room = ROWS_OF_A_LIST * scene.limits.columns
    if len(buttons) > room:
        turned = scene.window.corner != Cell(0, 0)
        page = buttons[1 - room :] if turned else buttons[: room - 1]
        buttons = [*page, scene.button("◀️" if turned else "▶️", Verb.WINDOW, Cell(0, 0 if turned else 1))]
    buttons += [scene.button("·", Verb.BLANK, place) for place in range(len(buttons), room)]
    return in_rows(buttons, scene.limits.columns)


def _jumps(scene: Scene) -> tuple[Button, ...]:
    """The window in view is blue. If the hint lies outside it, the way there is marked."""
    buttons, targets = [], window.jumps(scene.display.grid, scene.limits)
    for icon, target in targets.items():
        leads_to_hint = scene.hint is not None and scene.hint in target and scene.hint not in scene.window
        tone = Tone.BLUE if target == scene.window else Tone.GREEN if leads_to_hint else Tone.PLAIN
        label = f"{icon} {target} {HINT * leads_to_hint}".rstrip() if len(targets) > scene.limits.columns else icon
        buttons.append(scene.button(label, Verb.WINDOW, target.corner, tone))
    return tuple(buttons)
