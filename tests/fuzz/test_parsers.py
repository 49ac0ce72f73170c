"""Damaged inputs get a result or a clear refusal. `benchmarks/fuzz.py` runs the same targets for longer."""

from contextlib import ExitStack
from random import Random
from unittest.mock import patch

import pytest

from tests.fuzz.bot import running
from tests.fuzz.target import damaged, encoded
from tests.fuzz.targets import TARGETS

INPUTS = {"commands": 50, "buttons": 30, "frames": 15, "transcripts": 200, "files": 40, "protocols": 50}
_LAUNCH = '\1start_param=1&user={"id":11,"first_name":"Fox","username":"%s"}&auth_date=%s'


@pytest.fixture(scope="module")
def targets(request, compiled):
    with running(postgres=request.config.getoption("postgres")) as bot, ExitStack() as stack:
        yield {name: stack.enter_context(target(bot)) for name, target in TARGETS.items()}


@pytest.mark.parametrize("times", [1, pytest.param(20, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", TARGETS)
def test_a_damaged_input_gets_a_result_or_a_refusal(targets, name, times):
    target, rng = targets[name], Random(times)
    verdicts = {target.feed(damaged(rng.choice(target.seeds), target, rng)) for _ in range(INPUTS[name] * times)}
    assert verdicts == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize("name", TARGETS)
def test_the_seeds_are_valid(targets, name):
    """A button may be rightly refused, as when it is not the presser's turn."""
    verdicts = list(map(targets[name].feed, targets[name].seeds))
    assert sum(verdicts) > 0.75 * len(verdicts)


@pytest.mark.parametrize(
    ("name", "text", "accepted"),
    [
        ("commands", "\0/stats ow\0l", True),
        ("commands", "\0/block \ud800", False),
        ("commands", "\2/review (;GM[Othello]PB[\ud800]B[f5];)", True),
        ("buttons", "\0\0/games @\0\udfff", False),
        ("frames", _LAUNCH % ("fox", 1_900_000_000), True),
        ("frames", _LAUNCH % ("fox", "soon"), False),
        ("frames", _LAUNCH % ("fox", "9" * 400), False),
        ("frames", _LAUNCH % ("\\u0000", 1_900_000_000), False),
        ("protocols", "\1TAKEBACK 〇", False),
        ("protocols", "\0² name", False),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_what_a_database_or_a_pipe_cannot_hold_never_reaches_it(targets, name, text, accepted):
    assert targets[name].feed(encoded(text)) == accepted


@pytest.mark.parametrize(
    ("name", "parser"),
    [
        ("commands", "bot.commands.arguments.take_clock"),
        ("buttons", "bot.screens.buttons.read_spot"),
        ("frames", "bot.adapters.web.credentials.admit"),
        ("transcripts", "bot.games.transcripts.moves_in"),
        ("files", "bot.games.notation.read_date"),
        ("protocols", "bot.games.reversi.console._Gtp.run"),
    ],
)
def test_a_planted_crash_is_found_though_the_bot_would_only_log_it(targets, name, parser):
    with patch(parser, side_effect=ZeroDivisionError), pytest.raises(ZeroDivisionError):
        targets[name].feed(targets[name].seeds[0])
