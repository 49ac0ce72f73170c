"""A games night from its first Join to its results, with a no-show or two, a late joiner, a pause, and kills."""

from collections import Counter
from contextlib import contextmanager
from random import Random

from tests.conversations.tournaments import press, results
from tests.night import count
from tests.night.players import NAME, Game, Seat
from tests.night.stepping import Stepper
from tests.world import action_of

LEAGUE_ROUND = 60 * 60
STALLED_STEPS = 400
BACK_IN_ROUND = 3
"""The one who pauses in their first game goes on during this round, and so misses two."""


class Night:
    def __init__(self, world, monkeypatch, game, format_, size, seed=1):
        self.world, self.game, self.format = world, game, format_
        self.rng = Random(seed)
        self.stepper = Stepper(world, monkeypatch, seed)
        names = [f"Pat{number:02}" for number in range(size + (format_ == "league"))]
        self.people = {name: world.person(name) for name in names}
        self.absent, self.pauser, self.late = set(names[: 1 + size // 40]), names[2], names[-1]
        self.games, self.message = [], None
        self.pings, self.boards_posted = Counter(), Counter()
        self._seats = {}
        """By match, then by name."""
        self._matches = {}
        """By message."""
        self._called, self._unexplained = {}, {}
        """A board need not name the opponent, so its player goes by the ping, and waits if that is late."""
        self._idle_steps = 0
        self._errands = [self._join_late, self._pause, self._go_on]
        world.platform.on_draw = self._see

    async def run(self, terms, writes_between_kills):
        world = self.world
        await world.fox.types(f"/tournament {self.game} {self.format} {terms}", world.group)
        while self.message is None:
            await self.stepper.step()
        for name, person in self.people.items():
            if name != self.late:
                await press(person, self.message, "Join")
                await self.stepper.step()
        await world.fox.taps(self.message, "Start")
        self.stepper.writes_between_kills = writes_between_kills
        while "Finished" not in self.message.text or not all(game.over for game in self.games):
            await self._step()
        self.stepper.writes_between_kills = None
        for _ in range(10):
            await self.stepper.step()

    async def published(self):
        """Each player's place, points and tie-break, from the file that the bot sends."""
        rows = await results(self.world.fox, self.message)
        return {
            row["name"].lstrip("'"): (int(row["place"]), float(row["points"]), float([*row.values()][4]))
            for row in rows
        }

    def counted(self, rounds):
        present = dict.fromkeys(self.people, rounds) | dict.fromkeys(self.absent, 1)
        present[self.pauser] -= BACK_IN_ROUND - 1
        present[self.late] -= 1
        if self.format == "league":
            del present[self.late]
        return count.standings(self.format, [game.scores(self.absent) for game in self.games], present)

    def games_of(self, name):
        return [game for game in self.games if name in (game.winner, game.loser)]

    async def _step(self):
        world, presses = self.world, []
        with self._no_kills():
            while self._errands and await self._errands[0]():
                del self._errands[0]
        for game in self.games:
            for name, seat in game.seats.items():
                if seat.over or name in self.absent or (self._pause in self._errands and self.pauser in game.seats):
                    continue
                if choice := seat.choose(world.clock.time, self.rng, needs_opening=self.format != "league"):
                    presses.append(world.platform.press(self.people[name].user, *choice))
        await self.stepper.step(presses)
        self._idle_steps += 1
        unfinished = [game for game in self.games if not game.over]
        assert self._idle_steps < STALLED_STEPS, [
            seat.board.text for game in unfinished for seat in game.seats.values()
        ]
        if self.format == "league" and self._idle_steps == 20 and unfinished:
            with self._no_kills():
                await world.wait(LEAGUE_ROUND)

    @contextmanager
    def _no_kills(self):
        usual, self.stepper.writes_between_kills = self.stepper.writes_between_kills, None
        yield
        self.stepper.writes_between_kills = usual

    # Each errand tells whether it has been done.

    async def _join_late(self):
        if self.games:
            await press(self.people[self.late], self.message, "Join")
        return bool(self.games)

    async def _pause(self):
        if playing := self.games_of(self.pauser):
            await self.people[self.pauser].taps(self.message, "Leave")
        return bool(playing)

    async def _go_on(self):
        if due := any(len(self.games_of(name)) >= BACK_IN_ROUND for name in self.people):
            assert len(self.games_of(self.pauser)) == 1
            await press(self.people[self.pauser], self.message, "Join")
        return due

    # Looking

    def _see(self, message):
        if "👥" in message.text and message.chat is self.world.group:
            self.message = message
        elif "Your tournament game" in message.text:
            pair = NAME.findall(message.text)
            self._called |= dict.fromkeys([message.chat.user.name] if message.chat.user else pair, pair)
            for board, match in list(self._unexplained.items()):
                self._see_board(board, match)
            self.pings.update([message.chat.user.id] if message.chat.user else message.pinged)
        elif action := next(filter(None, map(action_of, message.buttons)), None):
            self._idle_steps = 0
            self._see_board(message, self._matches.setdefault(message, action.match_id))
        elif message in self._matches:
            self._see_board(message, self._matches[message])
        self.stepper.note_write()

    def _see_board(self, message, match):
        names, seats = list(dict.fromkeys(NAME.findall(message.text))), self._seats.setdefault(match, {})
        if message.text.startswith("⋯"):
            seats[names[0]].sees(message, is_menu=True)
            return
        self.boards_posted[match, message.chat] += not message.edits and message not in self._unexplained
        reader = message.chat.user.name if message.chat.user else next(iter(seats), None) or names[0]
        if reader not in seats:
            if not (pair := self._called.pop(reader, None)):
                self._unexplained[message] = match
                return
            self._unexplained.pop(message, None)
            game = next((each for each in self.games[::-1] if {each.winner, each.loser} == set(pair)), None)
            game = game if game and reader not in game.seats else self._new_game(pair)
            for name in [reader] if message.chat.user or game.duel else pair:
                self._called.pop(name, None)
                seats[name] = game.seats[name] = Seat(name, game, message)
        for name in [reader] if message.chat.user else seats:
            seats[name].sees(message, is_menu=False)

    def _new_game(self, names):
        """Slow endings are rare in a league, which has many games. In an arena people linger, or it would too."""
        winner, loser = sorted(self.rng.sample(names, 2), key=self.absent.__contains__)
        endings = ["flag", "resign", "solve" if self.game == "bandera" else "draw"]
        weights = [1, 20, 60] if self.format == "league" else [1, 3, 2]
        ending = endings[len(self.games) % 3] if len(self.games) < 6 else self.rng.choices(endings, weights)[0]
        lingering = self.rng.uniform(15, 35) if self.format == "arena" else 0
        game = Game(
            "no-show" if loser in self.absent else ending,
            winner,
            loser,
            self.world.clock.time + lingering,
            self.game == "bandera",
            discs_before_a_draw=4 + 2 * 6 if self.format == "arena" else 0,
        )
        self.games.append(game)
        return game
