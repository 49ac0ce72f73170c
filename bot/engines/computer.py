"""The computer's turns and hints, thought out in threads so that they never hold up a tap."""

import asyncio
import logging
import time
from dataclasses import dataclass
from itertools import count
from random import Random

from bot.clock import Clock, backoff
from bot.engines.loading import Engines
from bot.engines.tactics import Attempt
from bot.games.contract import Move, Seat
from bot.games.tactics import Verdict
from bot.match.actions import GiveHint, Pause, Play
from bot.match.model import MatchView
from bot.referee import referee
from bot.storage import boards, matches
from bot.storage.database import Database, StorageError, Transaction
from bot.tasks import Tasks, background_threads

logger = logging.getLogger(__name__)

EXHIBITION_SECONDS = 2.0
"""The least time between the moves of an exhibition. The next also waits until the board has shown the last."""
THREADS = 2
"""So many moves at once get their full time. Any more share it."""
LEAST_SECONDS, TO_HAND_BACK = 0.005, 0.06


@dataclass(frozen=True)
class _Question:
    view: MatchView
    seat: Seat
    level: int | None
    """None for a hint."""
    rng: Random


class Computer:
    def __init__(self, database: Database, engines: Engines, seconds: float, clock: Clock, tasks: Tasks) -> None:
        self.thinking = 0
        """How many moves and hints are being thought out, or wait for a thread."""
        self._engines = engines
        self._seconds = seconds
        self._database = database
        self._clock = clock
        self._tasks = tasks
        self._threads = background_threads(THREADS)
        self._tactics_thread = background_threads(1)
        """Verdicts have a thread of their own, so that no game's move waits behind one."""
        self._stopped = False
        self._busy: dict[int, asyncio.Task[None]] = {}
        self._asked_at: dict[int, float] = {}
        database.workers[referee.COMPUTER_DUE] = self._wake

    async def start(self) -> None:
        """Take up the turns that were due when the bot stopped."""
        for match_id, _version in await self._database.run(matches.awaiting_computer):
            self.take_up(match_id)

    def take_up(self, match_id: int) -> None:
        if match_id not in self._busy:
            self._wake(match_id)

    def stop(self) -> None:
        """Turns that are due stay so in the database."""
        self._stopped = True
        for task in self._busy.values():
            task.cancel()
        for threads in (self._threads, self._tactics_thread):
            threads.shutdown(wait=False, cancel_futures=True)

    def _wake(self, match_id: int) -> None:
        self._asked_at[match_id] = self._clock.monotonic()
        if match_id not in self._busy and not self._stopped:
            self._busy[match_id] = self._tasks.spawn(self._attend(match_id))

    async def _attend(self, match_id: int) -> None:
        failures = count(1)
        while match_id in self._asked_at:
            asked_at = self._asked_at.pop(match_id)
            try:
                # Should another worker have the claim and leave the turn undone, the sweep brings it back.
                async with self._database.claim(f"turn {match_id}") as ours:
                    if ours:
                        await self._take_turn(match_id, asked_at)
            except matches.Erased:
                pass
            except Exception as error:
                passing = isinstance(error, StorageError)
                level = logging.WARNING if passing else logging.ERROR
                logger.log(level, "The computer failed in match %d and will try again", match_id, exc_info=not passing)
                await self._clock.sleep(backoff(next(failures)))
                self._asked_at[match_id] = self._clock.monotonic()
        del self._busy[match_id]

    async def _take_turn(self, match_id: int, asked_at: float) -> None:
        question = await self._database.run_for([("turn", match_id)], _question, match_id)
        if isinstance(question, Attempt):
            await self._database.run(question.answer, question.known_verdict() or await self._judge(question))
            return
        if question and question.view.match.plays_itself:
            await self._clock.sleep(EXHIBITION_SECONDS)
            if not await self._database.run(_audience_is_ready, match_id):
                self._asked_at[match_id] = self._clock.monotonic()
                return
        if question:
            await self._database.run_for(
                [("turn", match_id)], _answer, question, await self._consult(question, asked_at)
            )

    async def _judge(self, attempt: Attempt) -> Verdict:
        await self._engines.ready[attempt.match.game].wait()
        return await asyncio.get_running_loop().run_in_executor(self._tactics_thread, attempt.judge)

    async def _consult(self, question: _Question, asked_at: float) -> tuple[Move, ...]:
        game = question.view.game
        if game.engine.needs_warming(question.level) or game.is_choosing_sides(question.view.position):
            await self._engines.ready[game.name].wait()
        elif question.level:
            # The plain levels take a moment, and must not queue behind the others.
            return await asyncio.to_thread(_ask, question, LEAST_SECONDS)
        # The time runs from the move that is being answered. A long wait for something else does not use it all up.
        spent = min(self._clock.monotonic() - asked_at, self._seconds / 4)
        deadline = time.monotonic() + self._seconds - spent - min(TO_HAND_BACK, self._seconds / 4)
        self.thinking += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, self._think, question, deadline)
        finally:
            self.thinking -= 1

    def _think(self, question: _Question, deadline: float) -> tuple[Move, ...]:
        turns = max(1, self.thinking / THREADS)
        return _ask(question, max(LEAST_SECONDS, (deadline - time.monotonic()) / turns))


def _ask(question: _Question, seconds: float) -> tuple[Move, ...]:
    engine, view = question.view.game.engine, question.view.position
    if question.level is None:
        return tuple(engine.advise(view, seconds, question.rng))
    return (engine.choose(view, question.level, seconds, question.rng),)


def _question(tx: Transaction, match_id: int) -> _Question | Attempt | None:
    match = matches.get(tx, match_id)
    if not match.computer_due:
        return None
    if match.tactic:
        return Attempt.of(tx, match)
    seat = next((seat for seat in match.due if match.seats[seat].level), match.due[0])
    return _Question(referee.view(tx, match, seat), seat, match.seats[seat].level, Random(tx.rng.getrandbits(128)))


def _answer(tx: Transaction, question: _Question, answer: tuple[Move, ...]) -> None:
    """Dropped if the position has changed while the computer was thinking."""
    match = matches.get(tx, question.view.match.id)
    if match.head == question.view.match.head and match.computer_due:
        referee.act(tx, match, GiveHint(answer) if question.level is None else Play(answer[0], by=question.seat))


def _audience_is_ready(tx: Transaction, match_id: int) -> bool:
    """Whether an exhibition's boards show its last move. One that nobody can see any more is paused."""
    up_to_date = boards.which_are_current(tx, match_id)
    if not up_to_date and (match := matches.get(tx, match_id)).plays_itself:
        referee.act(tx, match, Pause())
    return all(up_to_date)
