"""Everything that goes into drawing one board."""

from dataclasses import dataclass
from functools import cached_property

from bot.games.cells import Cell, read_cell
from bot.games.display import Display, Tone
from bot.i18n import Words, say
from bot.referee.sight import Sight
from bot.screens import names, window
from bot.screens.actions import Action, Verb
from bot.screens.screen import Button, Limits
from bot.screens.window import Window
from bot.storage.models import Board, Match, Status


@dataclass(frozen=True)
class Scene:
    sight: Sight
    board: Board
    limits: Limits

    @property
    def match(self) -> Match:
        return self.sight.match

    @property
    def live(self) -> bool:
        return self.match.status is Status.LIVE

    @cached_property
    def names(self) -> list[Words]:
        return [names.of_occupant(held) for held in self.match.seats]

    @cached_property
    def display(self) -> Display:
        return self.sight.game.look.show(self.sight.view, self.names)

    @cached_property
    def window(self) -> Window:
        return window.current(self.display.grid, self.limits, self.board.window)

    @property
    def windowed(self) -> bool:
        return self.live and window.needed(self.display.grid, self.limits)

    @cached_property
    def hint(self) -> Cell | None:
        return read_cell(self.match.hint) if self.match.hint else None

    def say(self, words: Words) -> str:
        return say(words, self.board.chat.language)

    def button(self, label: Words, verb: Verb, argument: object = "", tone: Tone = Tone.PLAIN) -> Button:
        action = Action(self.board.id, self.match.id, self.match.version, verb, str(argument))
        return Button(self.say(label), action.encode(), tone)
