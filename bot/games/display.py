"""How a game describes a position, with no thought for keyboards, windows or languages."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple, Protocol, TypeVar

from bot.games.cells import Cell
from bot.i18n import Text, Words

View = TypeVar("View", contravariant=True)

BLANK = "\u2800"
"""A button's label that shows nothing; the platforms refuse a space."""


class Tone(StrEnum):
    """A button's colour. Black pieces go on blue, since they vanish on a dark button, and the last move on green."""

    PLAIN = "plain"
    BLUE = "blue"
    GREEN = "green"
    RED = "red"


class Shape(Enum):
    DISC = auto()
    DOT = auto()
    RING = auto()
    SQUARE = auto()
    TRIANGLE = auto()
    CROSS = auto()
    STAR = auto()


class Surface(StrEnum):
    """What the web board is made of."""

    TILES = "tiles"
    FELT = "felt"
    WOOD = "wood"
    """Ruled with lines, with the pieces on their intersections."""
    SEA = "sea"


class Art(StrEnum):
    """What the web board has a drawing of. A tile that is none of these is drawn from its figure."""

    EMPTY = "empty"
    BLACK = "black"
    WHITE = "white"
    MISS = "miss"
    HIT = "hit"
    SUNK = "sunk"
    SHIP = "ship"
    PIN = "pin"
    FORBIDDEN = "forbidden"


@dataclass(frozen=True)
class Figure:
    """A cell in the picture style. Two that mean different things must differ by more than hue."""

    ground: str
    marks: tuple[tuple[Shape | str, str], ...] = ()
    """Shapes or digits, each with its colour, drawn in order."""


@dataclass(frozen=True)
class Tile:
    glyph: str
    """One emoji, for the grid in the message."""
    label: str
    """For the cell's button."""
    figure: Figure
    tone: Tone = Tone.PLAIN
    outside: str | None = None
    """Its glyph when it lies outside the window, if that differs."""
    free: bool = False
    """Whether it is empty, so that a hint or a coordinate may be drawn over it."""
    art: Art | None = None
    spoken: Words = field(default="", compare=False)
    """What a screen reader calls it, if not by its glyph. Tiles of one grid with the same art are called the same."""


class Effect(NamedTuple):
    """What a move on one cell would do. Cells are numbered in reading order."""

    changes: Mapping[int, Tile]
    perhaps: Sequence[int] = ()
    """The cells that chance decides."""


class Ship(NamedTuple):
    """A piece that lies along a row or a column. Cells are numbered in reading order."""

    cells: Sequence[int]
    sunk: bool = False
    across: Sequence[int] = ()
    """Where its first cell may be moved to, with the rest to the right."""
    down: Sequence[int] = ()
    """The same, with the rest below."""


@dataclass(frozen=True)
class Grid:
    size: int
    tiles: Sequence[Tile]
    """In reading order."""
    name: str = "grid"
    """Each name has its own window."""
    caption: Words = ""
    move: str | None = "{}"
    """The move that a cell's button makes, with `{}` for the cell. None for a grid with no buttons."""
    choices: Sequence[Cell] | None = None
    """Set by a game with few legal moves: a keyboard too small for the board lists these instead of a window."""
    focus: Cell | None = None
    """Set by a game whose window should follow the play."""
    last: Cell | None = None
    """Where the latest move was played."""
    line: Sequence[Cell] = ()
    """The cells that won the game, if some did."""
    surface: Surface = Surface.TILES
    legal: Sequence[Cell] | None = None
    """The cells worth pressing. If this is not set they are the `choices`, or else all."""
    barred: Sequence[Cell] = ()
    """Cells that are not legal, but whose press is passed on, so that the player is told why."""
    placed: Tile | None = None
    """What a move puts on its own cell."""
    effects: Mapping[Cell, Effect] = field(default_factory=dict)
    """What else a move would change, so that it can be shown before it is made."""
    ships: Sequence[Ship] = ()
    ship_move: str | None = None
    """The move that shifts a ship, with `{}` for one of its cells and then for each of its new ends."""
    scores: Sequence[int] = ()
    """For each seat."""
    minor: bool = False
    """Whether it may be drawn smaller than the other grid."""

    def __getitem__(self, cell: Cell) -> Tile:
        return self.tiles[cell.row * self.size + cell.column]


@dataclass(frozen=True)
class Secret:
    """What one player may see and the public may not."""

    label: Words
    """For the button that shows it."""
    summary: Words = ""
    """In at most 200 characters. Empty in the public's display, as is `grid`."""
    grid: Grid | None = None
    editor: Words = ""
    """While players can still change it: the label of the button that leads to their own view."""


@dataclass(frozen=True)
class Display:
    grid: Grid
    headline: Words
    """Who is playing, or what for."""
    news: Words
    """What has just happened. A question or an offer takes its place for a while."""
    second_grid: Grid | None = None
    actions: Mapping[str, Words] = field(default_factory=dict)
    """Moves that are not cells, with their buttons' labels, the most wanted first. Keep the set steady during play."""
    choices: Mapping[str, Words] = field(default_factory=dict)
    """Up to three moves, with their labels, of which the player must make one now. No cell can be played meanwhile."""
    secret: Secret | None = None
    setup: bool = False
    """Whether the players are still preparing their pieces."""
    in_full: Callable[[], Sequence[Grid]] | None = field(default=None, compare=False)
    """Makes the grids for the web board, which has room for more. A chat never calls it, so never pays for it."""

    @property
    def grids(self) -> list[Grid]:
        return [self.grid, self.second_grid] if self.second_grid else [self.grid]


class Look(Protocol[View]):
    """A game's `look` module."""

    ICON: str
    TITLE: Text
    SUMMARY: Text
    RULES: Text
    SIDES: tuple[str, ...]
    """An emoji for each side. `Game.side_of` says which a seat plays."""

    def show(self, view: View, names: Sequence[Words], reader: int | None) -> Display:
        """`reader` is the seat of the only person who plays at this board, if there is just one."""
