"""Export followed by import gives the same game, through the database, under every rule and opening."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from bot.clock import Clock
from bot.games import importing
from bot.games.contract import Options
from bot.games.notation import ClockSetting, Finish
from bot.games.registry import GAMES
from bot.match import actions, timing
from bot.match.model import Occupant, draft
from bot.referee import history, records, referee, rematch, starting
from bot.storage import people
from bot.storage.models.chats import Place, User
from bot.storage.opening import start_database

WAYS = [
    (name, frozenset(filter(None, words)))
    for name in ("reversi", "gomoku")
    for words in product(*(("", *group) for group in GAMES[name].groups))
]
NAMES = ["Fox \\ the 1st", "Сова 🦉"]


@pytest.fixture
async def database(database_url):
    database = start_database(database_url, Clock(), Random(0))
    yield database
    await database.close()


def play(tx, match, rng, most):
    """At random, near the centre so that rows form. A game that lasts longer is resigned, drawn or adjudicated."""
    game = GAMES[match.game]
    for _move in range(most):
        if match.result:
            return match
        (seat,) = match.due
        legal = game.rules.legal_moves(referee.state_of(tx, match), seat)
        central = [move for move in legal if (cell := game.cell_of(move)) and 3 < min(cell) <= max(cell) < 11]
        match = referee.act(tx, match, actions.Play(rng.choice(central or legal), by=seat))
    if match.result:
        return match
    if (ending := rng.randrange(3)) == 0:
        return referee.act(tx, match, actions.Resign(by=rng.randrange(2), sure=True))
    return referee.act(tx, match, actions.Adjudicate(void=True) if ending == 1 else actions.Adjudicate(winner=None))


def check_round_trip(tx, match, player, chat):
    game, line = GAMES[match.game], history.line(tx, match)
    record = records.export(tx, match, NAMES)
    for each in game.formats:
        played, _count = importing.read(importing.decode(each.write(record).encode()))
        copy = records.store(tx, played, player, chat.id)
        if each.read is None:
            assert (copy.game, records.export(tx, copy, NAMES).moves) == (match.game, record.moves)
            continue
        assert (copy.game, copy.options, copy.opening) == (match.game, match.options, match.opening)
        assert (copy.imported.names, copy.result.winner) == (tuple(NAMES), match.result.winner)
        assert history.line(tx, copy).moves == line.moves
        again = records.export(tx, copy, NAMES)
        drawn = record.verdict and record.verdict.winner is None
        assert replace(again, verdict=record.verdict if drawn else again.verdict) == record
        assert not drawn or again.verdict.finish in (Finish.PLAYED, Finish.AGREED)
    return record


def round_trips(tx, name, words, seeds):
    fox, owl = (people.meet(tx, "test", User(each, each)) for each in ("Fox", "Owl"))
    chat = people.add_chat(tx, Place("test", "1", private=False), "en")
    for seed in seeds:
        rng = Random(seed)
        new = draft(name, Options(GAMES[name].sizes[0], words), (Occupant(fox), Occupant(owl)), chat.id)
        clock = timing.GameClock(timing.TimeControl(90, 75)) if seed % 2 else None
        match = play(
            tx, starting.begin(tx, replace(new, timing=timing.Timing(clock=clock))), rng, (8, 70)[seed % 3 > 0]
        )
        assert check_round_trip(tx, match, fox, chat).clock == (clock and ClockSetting(5400, 75))
        retry = rematch.retry(tx, match, 7, fox, chat)
        check_round_trip(tx, play(tx, retry, rng, 2), fox, chat)


@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 22), marks=pytest.mark.slow)], ids=len)
@pytest.mark.parametrize(
    ("name", "words"), WAYS, ids=lambda each: each if isinstance(each, str) else "+".join(sorted(each))
)
async def test_random_games_and_retries_of_them(database, name, words, seeds):
    await database.run(round_trips, name, words, seeds)
