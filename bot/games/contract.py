"""What a game must provide. Commands, challenges, windows, undo and storage are built on this alone."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from random import Random
from typing import Generic, NamedTuple, Protocol, TypeVar, cast

from pydantic import TypeAdapter

from bot.errors import Refusal
from bot.games.cells import Cell, parse_cell, read_cell
from bot.games.display import Look
from bot.games.lessons import Lesson
from bot.games.notation import Format
from bot.games.tactics import Tactics
from bot.i18n import Text

Seat = int
"""A player's place in a match, from 0. Seat 0 moves first. It never changes, though the side that it plays may."""

Move = str
"""Up to 19 lower-case letters, digits and spaces, such as `e5`. Only its own game looks inside one."""

State = TypeVar("State")
View = TypeVar("View")
Seen = TypeVar("Seen", contravariant=True)


class IllegalMoveError(Refusal):
    """The move is well formed, and the rules forbid it."""


@dataclass(frozen=True)
class Options:
    size: int
    words: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Variant:
    """A word that changes the rules, or how the game opens. A match has at most one of each kind."""

    label: Text
    explanation: Text | None = None
    """What `/rules` says of it, if more than its label."""
    other_words: tuple[str, ...] = ()
    """What else may be typed for it."""
    size: int | None = None
    """Set if it is played at one size only."""
    stochastic: bool = False
    """Whether a move's result is random, which rules out undo and par."""


@dataclass(frozen=True)
class Outcome:
    winner: Seat | None
    """None for a draw."""
    score: int | None = None
    """Set by a game that keeps records."""


class Judgement(NamedTuple):
    best: Move
    chance: float
    """An estimate of how the side to move will do: 0 is a sure loss, and 1 a sure win."""


class Rules(Protocol[State, View]):
    """A game's `rules` module. States are immutable, and all chance comes from `rng`."""

    def start(self, options: Options, rng: Random) -> State: ...

    def to_move(self, state: State) -> tuple[Seat, ...]:
        """Who may move; nobody once the game is over."""

    def legal_moves(self, state: State, seat: Seat) -> Sequence[Move]: ...

    def apply(self, state: State, seat: Seat, move: Move, rng: Random) -> State:
        """The state after `move`. Raises `InvalidMoveError` or `IllegalMoveError`."""

    def outcome(self, state: State) -> Outcome | None: ...

    def view(self, state: State, seat: Seat | None) -> View:
        """What `seat`, or with None the public, may know. Screens and engines are given nothing else."""

    def piece(self, view: View, cell: Cell) -> object:
        """What a player sees on `cell`. A press on an older drawing counts only while this is unchanged."""


class Setup(Protocol[State]):
    """For a game whose players prepare their pieces before the first turn."""

    def in_progress(self, state: State) -> bool: ...

    def replaces_all(self, move: Move) -> bool:
        """Whether the move throws away all of the player's arrangement."""

    def has_handiwork(self, state: State, seat: Seat) -> bool:
        """Whether the player has arranged pieces by hand, and can still change them."""

    def carry_over(self, old: State, old_seat: Seat, new: State, new_seat: Seat) -> State:
        """`new`, the start of another game, with the player's pieces as they had arranged them in `old`."""


class Engine(Protocol[Seen]):
    """A game's `engine` module. It runs in a thread and sees the view of the seat to move."""

    def warm_up(self) -> None:
        """Compile its fast parts, or load them from the cache. For a `compiled` game only.

        Importing the module itself must be quick.
        """

    def needs_warming(self, level: int | None) -> bool:
        """Whether a move at this level, or with None a hint, must wait for `warm_up`."""

    def choose(self, view: Seen, level: int, seconds: float, rng: Random) -> Move:
        """The computer's move. A game with no levels needs none."""

    def advise(self, view: Seen, seconds: float, rng: Random) -> Sequence[Move]:
        """A hint, and the hints to give after it for as long as the player follows them."""

    def par(self, view: Seen) -> Sequence[Move]:
        """For a puzzle only: a short solution, the same every time."""

    def judge(self, view: Seen, seconds: float) -> Judgement:
        """For a game that is `reviewed` only."""

    def rank(self, view: Seen, seconds: float, count: int) -> Sequence[Judgement]:
        """For a game that is `reviewed` only: up to `count` moves, the best first, each with the mover's chance."""


def _read_typed_cell(text: str, size: int) -> Move:
    return str(parse_cell(text, size))


@dataclass(frozen=True)
class Game(Generic[State, View]):
    name: str
    """Its command, and its folder under `bot/games`."""
    rules: Rules[State, View]
    look: Look[View]
    state_type: type[State]
    """A frozen dataclass. Its fields are the stored format, so rename none and give new ones a default."""
    seats: int
    sizes: range
    levels: range = range(0)
    variants: Mapping[str, Variant] = field(default_factory=dict)
    openings: Mapping[str, Variant] = field(default_factory=dict)
    """Ways to begin. Any goes with any variant."""
    tournament_words: frozenset[str] = frozenset()
    """The variant and the opening that its tournaments have, unless others are asked for."""
    undo: bool = True
    disclose: Callable[[State], View] | None = None
    """For a game with secrets: the view that everyone gets once the match has ended, however it did."""
    setup: Setup[State] | None = None
    reviewed: bool = False
    """Whether its engine can judge a position, and so find a game's mistakes."""
    sudden_death: bool = True
    """Whether a forced loss is news however bad the position was. Not if every game ends in one that is solved."""
    has_tactics: bool = False
    """Whether it has a `tactics` module and a bundled set of them, for `/puzzle`."""
    separators: tuple[str, str] = (" ", " ")
    """In a transcript: what parts one side's moves, and what parts the turns."""
    lessons: Sequence[Lesson[State]] = ()
    """For `/learn`. Stored matches name one by its place, so remove none."""
    formats: Sequence[Format] = ()
    """The files that a finished game is exported as. With any, it can be imported too, from them or a transcript."""
    compiled: bool = False
    """Whether its engine has parts that Numba compiles, and so needs `warm_up`."""
    read_move: Callable[[str, int], Move] = _read_typed_cell
    """The move that a person means by some lower-case text, on a board of that size. Raises `InvalidMoveError`."""
    cell_of: Callable[[Move], Cell | None] = read_cell
    """The cell that a move is played on, if there is one."""
    is_turn: Callable[[Move], bool] = lambda move: True
    """Whether a move is a turn: one that is counted, taken back and replayed. A move of the setup is not."""
    side_of: Callable[[View, Seat], int] = lambda view, seat: seat
    """Which of the look's `SIDES` a seat plays, for a game in which that can change."""
    is_choosing_sides: Callable[[View], bool] = lambda view: False
    """Whether the seats have yet to settle their sides. Meanwhile the computer needs `warm_up` at every level."""
    dealt: Callable[[State], tuple[Move, ...]] = lambda state: ()
    """The moves that `start` has made in a first position, as for a balanced opening."""

    @property
    def words(self) -> dict[str, Variant]:
        """All that `Options.words` may hold: its variants, then its openings."""
        return {**self.variants, **self.openings}

    @property
    def groups(self) -> tuple[Mapping[str, Variant], ...]:
        """A match has at most one word of each."""
        return self.variants, self.openings

    def variant_in(self, words: Set[str]) -> Variant | None:
        return next((variant for word, variant in self.variants.items() if word in words), None)

    def sizes_for(self, words: Set[str]) -> range:
        variant = self.variant_in(words)
        return range(variant.size, variant.size + 1) if variant and variant.size else self.sizes

    def allows_undo(self, words: Set[str]) -> bool:
        return self.undo and not self._stochastic(words)

    def has_par(self, words: Set[str]) -> bool:
        return self.seats == 1 and not self._stochastic(words)

    def _stochastic(self, words: Set[str]) -> bool:
        variant = self.variant_in(words)
        return variant is not None and variant.stochastic

    def switched(self, options: Options, word: str, on: bool) -> Options:
        """`options` with a word added or taken away. It takes the place of any other of its group."""
        others = options.words.difference([word], *(group for group in self.groups if on and word in group))
        words = others | {word} if on else others
        sizes = self.sizes_for(words)
        return Options(options.size if options.size in sizes else sizes[0], words)

    @property
    def engine(self) -> Engine[View]:
        """The `engine` module beside its rules. It is imported only when it is needed."""
        return cast(Engine[View], self._module("engine"))

    @property
    def tactics(self) -> Tactics[State]:
        return cast(Tactics[State], self._module("tactics"))

    def _module(self, name: str) -> object:
        return import_module(f".{name}", self.state_type.__module__.rpartition(".")[0])

    def dump(self, state: State) -> str:
        return self._codec.dump_json(state).decode()

    def load(self, position: str) -> State:
        return self._codec.validate_json(position)

    @cached_property
    def _codec(self) -> TypeAdapter[State]:
        return TypeAdapter(self.state_type)
