"""A match played in memory: what the referee does for `step.apply`, with a list in place of the database."""

from dataclasses import replace
from random import Random

from bot.games.contract import Options
from bot.games.registry import GAMES
from bot.match import actions, challenges, step
from bot.match.model import Event, EventKind, Occupant, Player, draft
from bot.match.modes import Duel

FOX, OWL, ELK = (
    Player(number, str(number), name, name.lower(), "en", None, {})
    for number, name in enumerate(("Fox", "Owl", "Elk"), start=1)
)
COMPUTER = Occupant(level=1)
START = 1_800_000_000.0


class Table:
    def __init__(self, game, *seats, mode=None, words=(), match_id=1):
        """A seat is a player, `COMPUTER`, or None while it is free. Every table of a game has the same deal."""
        self.game, self.rng, self.now, self.twin = GAMES[game], Random(1), START, None
        options = Options(self.game.sizes[0], frozenset(words))
        held = tuple(seat if seat is COMPUTER else Occupant(seat) for seat in seats)
        self.match = replace(draft(game, options, held, None, mode), id=match_id)
        self.state = self.game.rules.start(options, self.rng)
        self.events = [Event(EventKind.CREATE, position=self.game.dump(self.state))]

    def at(self, sequence):
        return self.events[sequence]

    def after(self, sequence):
        return self.events[sequence + 1 :]

    def act(self, action):
        twin = self.twin and self.twin.match
        change = step.apply(self.match, self.state, action, self.now, log=self, rng=self.rng, twin=twin)
        self.match, self.state = change.match, change.state
        self.events += change.events
        if self.twin and change.ends_match:
            self.twin.now = self.now
            self.twin.act(actions.NoteRivalEnded())
        return change

    def play(self, *moves):
        """Each is made by whoever is due."""
        for move in moves:
            seat = self.match.due[0]
            change = self.act(actions.Play(move, by=self.match.seats[seat].player or seat))
        return change

    def wait(self, seconds):
        self.now += seconds
        return self.act(actions.CheckDeadline())

    def issue(self, invitee=None, username=None):
        self.match = challenges.issued(self.match, self.now, invitee, username)
        return self

    def begin(self):
        self.act(actions.Begin())
        return self


def duel(control=None):
    """Fox's half and Owl's, just begun."""
    foxes = Table("bandera", FOX, mode=Duel()).issue()
    owls = Table("bandera", OWL, mode=Duel(twin_id=1), match_id=2)
    foxes.act(actions.SetClock(control, by=FOX))
    owls.match = replace(owls.match, timing=foxes.match.timing.terms())
    foxes.act(actions.Join(2, by=OWL))
    foxes.twin, owls.twin = owls, foxes
    return foxes, owls.begin()
