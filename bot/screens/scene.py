"""Everything that goes into drawing one board, and the window that its buttons open onto a large one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from bot.games.cells import Cell, all_cells
from bot.games.contract import Seat
from bot.games.display import Display, Grid, Tone
from bot.games.registry import AnyGame
from bot.i18n import Words, _, join, say
from bot.match.model import Match, MatchView, Status, duel_winner
from bot.screens import names
from bot.screens.buttons import ButtonData, Menu, Verb
from bot.screens.screen import WIDEST_GRID, Button, Limits
from bot.storage.models.club import DailyStanding, ReviewData, Summary
from bot.storage.models.messages import Board, MessageState, Purpose

_ICONS = {2: ("↖️", "↗️", "↙️", "↘️"), 3: ("↖️", "⬆️", "↗️", "⬅️", "⏺️", "➡️", "↙️", "⬇️", "↘️")}


@dataclass(frozen=True)
class Window:
    corner: Cell
    """Its top left."""
    height: int
    width: int

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell.row - self.corner.row < self.height and 0 <= cell.column - self.corner.column < self.width

    def __str__(self) -> str:
        return f"{self.corner}–{self.rows()[-1][-1]}"

    def rows(self) -> tuple[tuple[Cell, ...], ...]:
        return _cells(self)

    @property
    def corners(self) -> tuple[Cell, ...]:
        rows = self.rows()
        return rows[0][0], rows[0][-1], rows[-1][0], rows[-1][-1]


@cache
def _cells(window: Window) -> tuple[tuple[Cell, ...], ...]:
    top, left = window.corner
    return tuple(
        tuple(Cell(top + down, left + right) for right in range(window.width)) for down in range(window.height)
    )


@cache
def numbers_and_names(window: Window, size: int) -> tuple[tuple[tuple[int, str], ...], ...]:
    """Row by row, each cell's place among the tiles of a board of that size, and its name."""
    return tuple(tuple((cell.number(size), str(cell)) for cell in row) for row in window.rows())


def _needs_window(grid: Grid, limits: Limits) -> bool:
    return grid.size > limits.columns and grid.choices is None


def _current_window(
    grid: Grid, limits: Limits, stored: tuple[int, ...] | None, moment: int, hint: Cell | None
) -> Window:
    """`stored` is the row and column where the window was left, and the `moment` of the match at that time.

    The window goes once to each new hint. Otherwise only a grid with a focus moves it, and only when a new move comes
    near its edge: recentring on every move leaves fewer of the next moves one tap away.
    """
    window = _at(grid, limits, *(stored or (0, 0))[:2])
    if not _needs_window(grid, limits) or (stored and stored[2] == moment):
        return window
    if hint and grid.focus is None:
        return next(each for each in (window, *jump_targets(grid, limits).values()) if hint in each)
    wanted = hint or grid.focus
    if wanted is None or (stored and (wanted in window if hint else not _near_edge(grid, window, wanted))):
        return window
    return _at(grid, limits, wanted.row - window.height // 2, wanted.column - window.width // 2)


def _window_onto(
    grid: Grid, limits: Limits, stored: tuple[int, ...] | None, moment: int, line: Sequence[Cell]
) -> Window:
    """For a tactic: one that holds the first cell of its solution. To centre on that would give it away."""
    left = _at(grid, limits, *(stored or (0, 0))[:2])
    if not _needs_window(grid, limits) or (stored and (stored[2] == moment or line[0] in left)):
        return left
    (row, column), pieces = line[0], [cell for cell in all_cells(grid.size) if not grid[cell].free]
    around = (_at(grid, limits, row - up, column - back) for up in range(left.height) for back in range(left.width))
    return max(around, key=lambda window: sum(cell in window for cell in (*pieces, *line, *line)))


def jump_targets(grid: Grid, limits: Limits) -> dict[str, Window]:
    """Four or nine windows that between them cover the board, by icon."""
    across, last = -(-grid.size // limits.columns), _at(grid, limits, grid.size, grid.size)
    rows, columns = ([first * step // (across - 1) for step in range(across)] for first in last.corner)
    windows = (replace(last, corner=Cell(row, column)) for row in rows for column in columns)
    return dict(zip(_ICONS[across], windows, strict=True))


def _at(grid: Grid, limits: Limits, row: int, column: int) -> Window:
    width = min(grid.size, limits.columns)
    height = limits.rows_under_a_large_grid if width < grid.size <= WIDEST_GRID else width
    return Window(Cell(max(0, min(row, grid.size - height)), max(0, min(column, grid.size - width))), height, width)


def _near_edge(grid: Grid, window: Window, cell: Cell) -> bool:
    """Whether the window hides any cell within a quarter of its width of `cell`."""
    margin = window.width // 4
    reach = (Cell(*(max(0, min(line + step, grid.size - 1)) for line in cell)) for step in (-margin, margin))
    return not all(corner in window for corner in reach)


@dataclass(frozen=True)
class Scene:
    view: MatchView
    board: Board
    limits: Limits
    summary: Summary = field(default_factory=Summary)
    standing: DailyStanding | None = None
    review_data: ReviewData | None = None
    start_link: str | None = None
    """Opens a private chat with the bot, and sends `/start` with whatever is appended."""
    now: float = 0
    """When it is drawn, for a clock."""

    @property
    def match(self) -> Match:
        return self.view.match

    @property
    def game(self) -> AnyGame:
        return self.view.game

    @property
    def live(self) -> bool:
        return self.match.status is Status.LIVE

    @property
    def duel_is_decided(self) -> bool:
        """It can be while this half goes on."""
        return self.view.twin is not None and duel_winner(self.match, self.view.twin) is not None

    @cached_property
    def names(self) -> list[Words]:
        if imported := self.match.imported:
            return [names.shown(name) if name else _("Anonymous") for name in imported.names]
        return [names.of_occupant(held, self.board.chat) for held in self.match.seats]

    @property
    def contestants(self) -> list[Words]:
        """`names`, and in a duel the rival's after them."""
        twin = self.view.twin
        return [*self.names, *(names.of_occupant(held, self.board.chat) for held in (twin.seats if twin else ()))]

    @property
    def ephemeral(self) -> bool:
        return self.board.state is MessageState.EPHEMERAL

    @property
    def viewer(self) -> Seat | None:
        """The seat whose view it shows. None for the public's."""
        return None if self.board.purpose is Purpose.MENU else self.board.seat

    @property
    def aside(self) -> bool:
        """Whether it is one player's private view, beside a board that others can see."""
        return self.ephemeral and self.match.daily is None

    @cached_property
    def display(self) -> Display:
        """The game's own, unless this board is there to show a player their secret."""
        people = [seat for seat, held in enumerate(self.match.seats) if held.player]
        reader = people[0] if len(people) == 1 else self.viewer
        display = self.game.look.show(self.view.position, self.names, reader)
        secret = display.secret
        if secret and secret.grid and not secret.editor and (self.ephemeral or self.board.menu == Menu.SECRET):
            return replace(display, grid=secret.grid, headline=secret.label)
        return display

    @cached_property
    def window(self) -> Window:
        grid = self.display.grid
        if (tactic := self.match.tactic) and self.live:
            line = list(filter(None, map(self.game.cell_of, tactic.solution)))
            stored = self.board.window.get(grid.name)
            waiting = stored is not None and self.match.computer_due
            return _window_onto(grid, self.limits, stored, stored[2] if stored and waiting else self._moment, line)
        return _current_window(grid, self.limits, self.board.window.get(grid.name), self._moment, self.hint)

    @property
    def _moment(self) -> int:
        """Changes with each position, and when a hint arrives."""
        return ~self.match.head.sequence if self.hint else self.match.head.sequence

    def window_stored_at(self, corner: Cell) -> dict[str, tuple[int, ...]]:
        """What the board must store to leave its window there."""
        return {**self.board.window, self.display.grid.name: (*corner, self._moment)}

    @cached_property
    def playable(self) -> bool:
        """Whether its cells have buttons."""
        return self.live and not self.match.exhibition and self.display.grid.move is not None

    @cached_property
    def windowed(self) -> bool:
        return self.playable and _needs_window(self.display.grid, self.limits)

    @cached_property
    def lists_moves(self) -> bool:
        """Whether its keyboard is a list of the legal moves, for want of room for the board."""
        grid = self.display.grid
        return self.playable and grid.choices is not None and grid.size > self.limits.columns

    @cached_property
    def hint(self) -> Cell | None:
        return self.game.cell_of(self.match.hint) if self.match.hint and self.playable else None

    def side(self, seat: Seat) -> str:
        """The emoji of the side that a seat plays, once that is settled."""
        game, position = self.game, self.view.position
        return "" if game.is_choosing_sides(position) else game.look.SIDES[game.side_of(position, seat)]

    def player(self, seat: Seat) -> Words:
        return join(" ", self.side(seat), self.names[seat])

    def say(self, words: Words) -> str:
        return say(words, self.board.chat.language)

    def button(self, label: Words, verb: Verb, argument: object = "", tone: Tone = Tone.PLAIN) -> Button:
        return Button(self.say(label), f"{self.data(verb)}{argument}", tone)

    def data(self, verb: Verb) -> str:
        """What a button carries, up to its argument."""
        return ButtonData(self.board.id, self.match.id, self.match.version, verb).encode()
