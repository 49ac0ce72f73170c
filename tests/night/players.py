"""People who play their tournament games from nothing but what their boards show."""

import re
from dataclasses import dataclass, field

from tests.conversations.playing import legal, solution
from tests.world import cell_buttons, grid, has, last_line

NAME = re.compile(r"Pat\d\d")
PATIENCE = 6
"""Seconds after which a press that changed nothing is made again."""


@dataclass(eq=False)
class Game:
    """Two people, and how they have settled that it will end."""

    ending: str
    """One of "resign", "draw", "flag", "solve" and "no-show"."""
    winner: str
    loser: str
    not_before: float
    duel: bool
    discs_before_a_draw: int = 0
    """An arena allows a draw only after five moves each. In Reversi the discs tell, with one spare for a pass."""
    seats: dict = field(default_factory=dict)

    @property
    def opened(self):
        return len(self.seats) == 2 and all(seat.moved for seat in self.seats.values())

    @property
    def over(self):
        return len(self.seats) == 2 and all(seat.over for seat in self.seats.values())

    def scores(self, absent):
        """As both players' final boards have it. Raises if they disagree, or show what was not meant."""
        texts = [seat.board.text for seat in self.seats.values()]
        winners = {found for text in texts for found in re.findall(rf"🏆 .*?({NAME.pattern}) wins", text)}
        drawn = ["A draw" in text for text in texts]
        assert drawn == [self.ending == "draw"] * 2, (self, texts)
        if self.ending == "no-show":
            excused = {name for text in texts for name in NAME.findall(text.partition("Void:")[2])}
            assert (winners | excused) & absent == excused and not winners & absent, (self, texts)
            return {name: int(name not in absent) for name in self.seats}
        assert winners == (set() if all(drawn) else {self.winner}), (self, texts)
        assert self.ending == "flag" or not re.search("on time|timed out", "".join(texts)), (self, texts)
        return {name: 0.5 if all(drawn) else int(name in winners) for name in self.seats}


@dataclass(eq=False)
class Seat:
    """One person's part in a game."""

    name: str
    game: Game = field(repr=False)
    board: object = field(repr=False)
    menu: object = field(default=None, repr=False)
    moved: bool = False
    tried_a_move: bool = False
    next_press: float = 0
    pressed_at: float = 0

    @property
    def over(self):
        return has(self.board, "Standings")

    @property
    def due(self):
        """While both are, a clock's line names neither."""
        line = last_line(self.board)
        return not self.over and (self.name in line or not NAME.search(line))

    def sees(self, message, *, is_menu):
        if is_menu:
            self.menu = message
        else:
            self.board = message
            if self.game.duel:
                self.moved = not re.search(r"\b0 taps", message.text)
            else:
                self.moved |= self.tried_a_move and not self.due
        self.next_press = self.pressed_at + 1

    def choose(self, now, rng, *, needs_opening):
        """The message and the button to press now, if any."""
        if now < self.next_press or not (choice := self._choice(now, rng, needs_opening)):
            return None
        self.pressed_at, self.next_press = now, now + PATIENCE
        return choice

    def _choice(self, now, rng, needs_opening):
        game, text = self.game, self.board.text
        wins, duel = self.name == game.winner, game.duel
        if duel and wins and game.ending != "resign":
            return self.board, cell_buttons(self.board)[solution(self.board)[0]]
        waits = game.ending in ("flag", "no-show")
        if (duel or self.due) and ((waits and wins) or (not self.moved and (waits or needs_opening))):
            return self._move(rng)
        if (
            game.ending == "draw"
            and len(re.findall("[⚫⚪⬛⬜]", "".join(grid(self.board)))) < game.discs_before_a_draw
        ):
            return self._move(rng) if self.due else None
        if waits or now < game.not_before or (needs_opening and not game.opened):
            return None
        if game.ending == "draw":
            offered = "offers a draw" in text
            return self._find("✅ Draw" if wins else "🤝 Draw") if wins == offered else None
        if wins or (game.ending == "solve" and "must beat" not in text):
            return None
        return self._find("Yes", "Resign")

    def _move(self, rng):
        if has(self.board, "Ready"):
            return self._find("Ready")
        cells = cell_buttons(self.board)
        self.tried_a_move = True
        return self.board, cells[rng.choice(legal(self.board) or sorted(cells))]

    def _find(self, *labels):
        """The first of these that can be seen, or else the way to the menu."""
        shown = [each for each in (self.menu, self.board) if each and not each.deleted]
        found = (
            (each, key) for label in (*labels, "⋯") for each in shown for key in each.buttons if label in key.label
        )
        return next(found, None)
