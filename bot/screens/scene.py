"""Everything that goes into drawing one board."""

from dataclasses import dataclass, replace
from functools import cached_property

from bot.games.cells import Cell, read_cell
from bot.games.contract import Seat
from bot.games.display import Display, Tone
from bot.i18n import Words, join, say
from bot.referee.sight import DailyStanding, Sight, Study
from bot.screens import names, window
from bot.screens.actions import Action, Menu, Verb
from bot.screens.screen import Button, Limits
from bot.screens.window import Window
from bot.storage.models import Board, BoardState, Match, Status


@dataclass(frozen=True)
class Scene:
    sight: Sight
    board: Board
    limits: Limits
    study: Study | None = None
    """For a review or a replay."""
    standing: DailyStanding | None = None
    start_link: str | None = None
    """Opens a private chat with the bot, and sends `/start` with whatever is appended."""

    @property
    def match(self) -> Match:
        return self.sight.match

    @property
    def live(self) -> bool:
        return self.match.status is Status.LIVE

    @cached_property
    def names(self) -> list[Words]:
        return [names.of_occupant(held, self.board.chat) for held in self.match.seats]

    @property
    def contestants(self) -> list[Words]:
        """`names`, and in a duel the rival's after them."""
        twin = self.sight.twin
        return [*self.names, *(names.of_occupant(held, self.board.chat) for held in (twin.seats if twin else ()))]

    @property
    def fleeting(self) -> bool:
        return self.board.state is BoardState.FLEETING

    @property
    def viewer(self) -> Seat | None:
        """The seat whose view it shows. None for the public's."""
        return self.board.viewer

    @property
    def aside(self) -> bool:
        """Whether it is one player's private view, beside a board that others can see."""
        return self.fleeting and self.match.day is None

    @cached_property
    def display(self) -> Display:
        """The game's own, unless this board is there to show a player their secret."""
        people = [seat for seat, held in enumerate(self.match.seats) if held.player]
        reader = people[0] if len(people) == 1 else self.viewer
        display = self.sight.game.look.show(self.sight.view, self.names, reader)
        secret = display.secret
        if secret and secret.grid and not secret.editor and (self.fleeting or self.board.menu == Menu.SECRET):
            return replace(display, grid=secret.grid, headline=secret.label)
        return display

    @cached_property
    def window(self) -> Window:
        grid = self.display.grid
        return window.current(grid, self.limits, self.board.window.get(grid.name), self._moment, self.hint)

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
        return self.live and not self.match.watched and self.display.grid.move is not None

    @cached_property
    def windowed(self) -> bool:
        return self.playable and window.needed(self.display.grid, self.limits)

    @cached_property
    def lists_moves(self) -> bool:
        """Whether its keyboard is a list of the legal moves, for want of room for the board."""
        grid = self.display.grid
        return self.playable and grid.choices is not None and grid.size > self.limits.columns

    @cached_property
    def hint(self) -> Cell | None:
        return read_cell(self.match.hint) if self.match.hint and self.playable else None

    def player(self, seat: Seat) -> Words:
        return join(" ", self.sight.game.look.SIDES[seat], self.names[seat])

    def say(self, words: Words) -> str:
        return say(words, self.board.chat.language)

    def button(self, label: Words, verb: Verb, argument: object = "", tone: Tone = Tone.PLAIN) -> Button:
        return Button(self.say(label), f"{self.data(verb)}{argument}", tone)

    def data(self, verb: Verb) -> str:
        """What a button carries, up to its argument."""
        return Action(self.board.id, self.match.id, self.match.version, verb).encode()
