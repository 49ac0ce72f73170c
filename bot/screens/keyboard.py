"""The keyboard of a live board: its cells, and the controls under them.

Its layout depends only on the kind of game, and on whether that is being set up, never on the position. So each button
keeps its place from the first drawing to the last, and an offer or a claim only changes an emoji and a colour.
A choice that must be made before any cell can be played stands in for the top row of cells, and moves nothing.
Discord's buttons are as wide as their labels, so only the last of a row may change its words.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from bot.games.cells import Cell
from bot.games.display import Art, Tone
from bot.i18n import Words, _
from bot.match.model import Proposal
from bot.screens import lessons, tactics
from bot.screens.buttons import OPEN, Menu, Verb
from bot.screens.scene import Scene, jump_targets, numbers_and_names
from bot.screens.screen import HINT, Button, Row, Select, in_rows, width
from bot.storage.models.chats import Style
from bot.storage.models.messages import Purpose

REMATCH = _("🔄 Rematch")
SIZE, LEVEL, CLAIM = _("📐 Size"), _("🎚️ Level"), _("⌛ Claim")
OPEN_LABEL, GO_PRIVATE = _("🌐 Open"), _("💬 Go on in private")


class Priority(IntEnum):
    """In the order in which they get the room that there is."""

    ACTION = 0
    HINT = 1
    OPEN = 2
    SECRET = 3
    CLAIM = 4
    UNDO = 5
    PRIVATE = 6
    DRAW = 7
    OPTIONS = 8


class Control(NamedTuple):
    priority: Priority
    button: Button
    """Its label begins with an emoji, which stands for it where there is no room for words."""

    @property
    def icon(self) -> Button:
        return self.button.relabelled(self.button.label.split()[0])

    @property
    def awaits_an_answer(self) -> bool:
        return self.button.tone is Tone.GREEN


def main_controls(scene: Scene) -> list[Control]:
    """Those that go before `⋯`, in their order there."""
    match, display = scene.match, scene.display
    found = [Control(Priority.ACTION, scene.button(label, Verb.MOVE, move)) for move, label in display.actions.items()]
    if not match.why_no_undo():
        found.append(Control(Priority.UNDO, _offer_or_answer(scene, _("↩️ Undo"), Verb.UNDO, Proposal.TAKEBACK)))
    if not match.why_no_hint() and not display.setup:
        found.append(Control(Priority.HINT, scene.button(_("💡 Hint"), Verb.HINT)))
    if match.tactic:
        found.append(Control(Priority.UNDO, scene.button(tactics.SOLUTION, Verb.SOLUTION)))
    found += (Control(Priority.SECRET, button) for button in _secrets(scene))
    if not match.why_no_draw():
        found.append(Control(Priority.DRAW, _offer_or_answer(scene, _("🤝 Draw"), Verb.DRAW, Proposal.DRAW)))
    if scene.limits.private_links and not (scene.board.chat.private or display.setup):
        found.append(Control(Priority.PRIVATE, scene.button(GO_PRIVATE, Verb.PRIVATE)))
    return [*(Control(Priority.OPEN, button) for button in opener(scene)), *found]


def opener(scene: Scene) -> list[Button]:
    """The button that opens the board on the web, if the bot has a web board and this is no player's own menu."""
    wanted = scene.limits.web_url and scene.board.purpose in (Purpose.PLAY, Purpose.REVIEW)
    return [Button(scene.say(OPEN_LABEL), f"{OPEN}{scene.board.id}")] if wanted else []


def last_control(scene: Scene) -> list[Control]:
    """The one that goes after `⋯`, if there is any. There a label that grows pushes no other button aside."""
    match = scene.match
    if scene.duel_is_decided:
        return [Control(Priority.CLAIM, scene.button(REMATCH, Verb.CLAIM, Verb.REMATCH, Tone.BLUE))]
    if match.timing.clock and not match.duel:
        return []
    if match.between_people:
        due = match.claimable
        return [
            Control(
                Priority.CLAIM, scene.button(CLAIM if due else "⌛", Verb.CLAIM, tone=Tone.GREEN if due else Tone.PLAIN)
            )
        ]
    if match.lesson:
        return [Control(Priority.OPTIONS, lessons.onward(scene))]
    if match.tactic:
        return [Control(Priority.OPTIONS, scene.button(tactics.NEXT, Verb.NEXT))]
    if match.level:
        return [Control(Priority.OPTIONS, scene.button(LEVEL, Verb.MENU, Menu.LEVEL))]
    if match.daily is None and len(scene.game.sizes_for(match.options.words)) > 1:
        return [Control(Priority.OPTIONS, scene.button(SIZE, Verb.MENU, Menu.SIZE))]
    return []


def _offer_or_answer(scene: Scene, label: Words, verb: Verb, proposal: Proposal) -> Button:
    """While the proposal is on offer the button accepts it, unless the board is the offerer's own."""
    offer = scene.match.offer
    if offer is None or offer.proposal is not proposal or offer.seat == scene.board.seat:
        return scene.button(label, verb)
    return scene.button(f"✅ {scene.say(label).partition(' ')[2]}", Verb.AGREE, proposal, Tone.GREEN)


def _secrets(scene: Scene) -> list[Button]:
    """The ways to a player's secret. Their own board shows it already while they can change it."""
    secret = scene.display.secret
    if secret is None:
        return []
    if scene.viewer is not None:
        return [] if secret.editor else [scene.button(secret.label, Verb.MENU, Menu.SECRET)]
    editor = [scene.button(secret.editor, Verb.PRIVATE, "edit")] if secret.editor and scene.limits.private_links else []
    return [scene.button(secret.label, Verb.SECRET), *editor]


# The layout


ROWS_OF_A_LIST = 4
WORDED_IN_A_ROW = 4
A_FIFTH = 7
"""In letters: the longest label that fits a fifth of a row."""
A_QUARTER = 11
FOUR_LABELS = 36
"""Together. Discord gives each button its label's width, and a margin."""


def rows(scene: Scene, text: str) -> list[Row]:
    """`text` goes above, and takes up some of the room. Whatever is left out for want of room is in the menu."""
    cells, main, last = _cells(scene), main_controls(scene), last_control(scene)
    if not cells:
        return [*in_rows(_worded(main), 2), (more(scene), *_worded(last))]
    if not scene.windowed:
        return [*cells, _in_one_row(scene, main, last)]
    jumps = _jumps(scene)
    if len(jumps) > scene.limits.columns:
        return [*cells, Select(scene.say(_("🔍 Move the window")), jumps), _in_one_row(scene, main, last)]
    spare = scene.limits.columns - len(jumps) - 1
    if (
        sum(each.priority not in (Priority.OPEN, Priority.PRIVATE) for each in (*main, *last)) <= spare
        and spare
        and not (scene.display.actions or scene.display.secret)
    ):
        # A second row would not fit a phone, so the ways to a better board oust the controls that matter least.
        kept = sorted([*main, *last], key=lambda control: control.priority)[:spare]
        menu = more(scene, calling=any(each.awaits_an_answer for each in (*main, *last) if each not in kept))
        main, last = ([each for each in controls if each in kept] for controls in (main, last))
        return [*cells, (*jumps, *_icons(main), menu, *_icons(last))]
    parts = len(scene.limits.parts(text)) + (scene.board.chat.style is Style.PICTURE)
    return [*cells, *_in_two_rows(scene, cells, jumps, main, last, parts)]


def _in_one_row(scene: Scene, main: list[Control], last: list[Control]) -> Row:
    """With their words, unless there are so many that a phone would cut them. A game's own actions need theirs."""
    main = [each._replace(button=each.icon) if each.priority is Priority.PRIVATE else each for each in main]
    over = len(main) + 1 + len(last) - WORDED_IN_A_ROW
    fits = over <= 0 or (over == 1 and not opener(scene) and all(width(each.button.label) <= A_FIFTH for each in main))
    if not (fits or scene.display.actions):
        return (*_icons(main), more(scene), *_icons(last))
    shown = _fitted([*main, *last], WORDED_IN_A_ROW + over)
    return (*shown[: len(main)], more(scene), *shown[len(main) :])


def _in_two_rows(
    scene: Scene, cells: Sequence[Row], jumps: tuple[Button, ...], main: list[Control], last: list[Control], parts: int
) -> list[Row]:
    """The arrows and `⋯` above, and as many worded controls below as the platform has room for."""
    ways = [each for each in main if each.priority in (Priority.OPEN, Priority.PRIVATE)]
    roomy = len(jumps) + 1 < scene.limits.columns
    beside, below = ([*ways, *last], [each for each in main if each not in ways]) if roomy else ([], [*main, *last])
    above, left_out = (*jumps, more(scene), *_icons(beside)), []
    while len(below) > WORDED_IN_A_ROW or not scene.limits.holds([*cells, above, _worded(below)], parts):
        left_out.append(max(reversed(below), key=lambda control: control.priority))
        below = [control for control in below if control is not left_out[-1]]
    menu = more(scene, calling=any(control.awaits_an_answer for control in left_out))
    return [(*jumps, menu, *_icons(beside)), *filter(None, [_fitted(below, len(below))])]


def _worded(chosen: Sequence[Control]) -> tuple[Button, ...]:
    return tuple(control.button for control in chosen)


def _fitted(chosen: Sequence[Control], in_the_row: int) -> tuple[Button, ...]:
    """For a language whose words are too long for a full row: a game's actions lose their emoji, others their words.

    A claim's label changes during play, so it is left as it is.
    """
    if in_the_row < WORDED_IN_A_ROW:
        return _worded(chosen)
    widths = [width(each.button.label) for each in chosen if each.priority is Priority.ACTION]
    crowded = sum(widths) > FOUR_LABELS or max(widths, default=0) > A_QUARTER
    widest = A_QUARTER if in_the_row == WORDED_IN_A_ROW else A_FIFTH + 1

    def fitted(control: Control) -> Button:
        button = control.button
        if control.priority is Priority.ACTION:
            return button.relabelled(button.label.split(maxsplit=1)[-1]) if crowded else button
        return control.icon if width(button.label) > widest and control.priority is not Priority.CLAIM else button

    return tuple(map(fitted, chosen))


def _icons(chosen: Sequence[Control]) -> tuple[Button, ...]:
    return tuple(control.icon for control in chosen)


def more(scene: Scene, *, calling: bool = False) -> Button:
    return scene.button("⋯", Verb.MENU, Menu.MORE, Tone.GREEN if calling else Tone.PLAIN)


def for_watching(scene: Scene) -> list[Row]:
    playing = scene.match.plays_itself
    pause = scene.button(_("⏸️ Pause"), Verb.PAUSE) if playing else scene.button(_("▶️ Go on"), Verb.PAUSE, "off")
    return [(scene.button(_("⏭️ Step"), Verb.STEP), scene.button(_("⏹️ Stop"), Verb.STOP), *opener(scene), pause)]


def _cells(scene: Scene) -> Sequence[Row]:
    grid = scene.display.grid
    if not scene.playable:
        return []
    if scene.lists_moves:
        return _listed(scene, grid.choices or ())
    before, after = f"{scene.data(Verb.MOVE)}{grid.move}".split("{}")
    labels = {
        str(cell): str(cell) for cell in scene.window.corners if grid[cell].free and grid[cell].art is not Art.FORBIDDEN
    }
    if scene.hint:
        labels[str(scene.hint)] = HINT
    tiles = grid.tiles
    top, *rest = (
        tuple([Button(labels.get(name, tiles[at].label), f"{before}{name}{after}", tiles[at].tone) for at, name in row])
        for row in numbers_and_names(scene.window, grid.size)
    )
    return [choices(scene) or top, *rest]


def choices(scene: Scene) -> tuple[Button, ...]:
    return tuple(
        scene.button(label, Verb.MOVE, move, Tone.GREEN if move == scene.match.hint else Tone.BLUE)
        for move, label in scene.display.choices.items()
    )


def _listed(scene: Scene, cells: Sequence[Cell]) -> list[Row]:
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
    buttons, targets = [], jump_targets(scene.display.grid, scene.limits)
    for icon, target in targets.items():
        leads_to_hint = scene.hint is not None and scene.hint in target and scene.hint not in scene.window
        tone = Tone.BLUE if target == scene.window else Tone.GREEN if leads_to_hint else Tone.PLAIN
        label = f"{icon} {target} {HINT * leads_to_hint}".rstrip() if len(targets) > scene.limits.columns else icon
        buttons.append(scene.button(label, Verb.WINDOW, target.corner, tone))
    return tuple(buttons)
