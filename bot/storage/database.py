"""The database thread. A transaction is one plain function, run there.

SQLite has one writer, and a commit costs a trip to the disk, so the jobs that are waiting are committed together, each
in a savepoint of its own. PostgreSQL may be shared with other workers: there each job is committed by itself, and locks
what it reads.
"""

import asyncio
import logging
import queue
import sqlite3
import threading
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from random import Random
from secrets import token_hex
from typing import Any, Concatenate, ParamSpec, TypeVar

import psycopg
from sqlalchemy import Connection, Engine, Row
from sqlalchemy.exc import DBAPIError, InternalError, OperationalError

from bot.clock import Clock
from bot.match.model import Change
from bot.storage import postgres, scrubbing, sqlite

logger = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")
AnyRow = Row[*tuple[Any, ...]]

MOST_JOBS_IN_A_COMMIT = 100
BUSY_JOBS_A_SECOND = 300
ATTEMPTS = 3
RELAY_PAUSE_SECONDS = 1
SCRUB_WAIT_SECONDS = 5.0
"""How long the answer to an erasure waits for the scrub. Telegram's next updates wait with it."""
SCRUB_PAUSE_SECONDS = 0.05
"""The least time between attempts at a scrub. Slow ones are spaced further, so that they leave most time to taps."""


class StorageError(Exception):
    """The database could not be used just now. Nothing was changed, unless it is one of the two kinds below."""


class UnconfirmedError(StorageError):
    """The server was lost during the commit, so the change may or may not have been made."""


class NotScrubbedError(StorageError):
    """Personal data was erased, but copies are still in the database's files. They go as soon as they can."""


def cause(error: Exception) -> str:
    """The first line of the driver's message. Later ones may quote stored values."""
    return str(getattr(error, "orig", error)).partition("\n")[0]


@dataclass
class Transaction:
    connection: Connection
    now: float
    rng: Random
    origin: str | None = None
    """The press or command being handled. The first event written takes it."""
    keys: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    """A secret that is not stored in the database, for digests of personal ids."""
    on_change: Sequence["Listener"] = ()
    """Told of every change to a match, inside this transaction."""
    on_result: Sequence["Listener"] = ()
    """Told when a match ends or a duel is decided, inside this transaction."""
    on_slow_turn: Sequence["Listener"] = ()
    """Told when the turn passes in a slow game."""
    woken: dict[str, list[int]] = field(default_factory=dict)
    """By topic, the ids of the things that it has left work on."""
    erased: bool = False
    """Whether it has deleted personal data, of which no copy may stay in the database's files."""
    locks: set[str] = field(default_factory=set)
    worker: str = ""
    """Tells this worker's broadcasts from those of others."""

    @property
    def shared(self) -> bool:
        """Whether there may be other workers."""
        return self.connection.dialect.name == "postgresql"

    def wake(self, topic: str, ids: Sequence[int]) -> None:
        """Have the topic's worker told of these things, once this is committed."""
        if ids:
            self.woken.setdefault(topic, []).extend(ids)

    def broadcast(self, topic: str, ids: Sequence[int]) -> None:
        """As `wake`, and for every other worker that relays the topic too."""
        self.wake(topic, ids)
        if self.shared and ids:
            postgres.notify(self.connection, topic, [f"{self.worker} {each}" for each in ids])

    def lock(self, *name: object) -> None:
        """Make other workers that want the same thing wait until this ends. Lock first, then read."""
        if self.shared and (key := repr(name)) not in self.locks:
            postgres.lock(self.connection, key)
            self.locks.add(key)


Listener = Callable[[Transaction, Change], None]


@dataclass
class _Job:
    work: Callable[[Transaction], Any]
    future: asyncio.Future[Any]
    committed: Transaction | None = None
    value: Any = None
    error: Exception | None = None
    unconfirmed: bool = False


class Database:
    def __init__(self, engine: Engine, clock: Clock, rng: Random, keys: Mapping[str, bytes] | None = None) -> None:
        self.shared = engine.name == "postgresql"
        """Whether there may be other workers."""
        self.on_change: list[Listener] = []
        self.on_result: list[Listener] = []
        self.on_slow_turn: list[Listener] = []
        """These are handed to each `Transaction`."""
        self.workers: dict[str, Callable[[int], None]] = {}
        """By topic: who is told of the work that a transaction has left, once that is on disk."""
        self.fault_met_at: float | None = None
        """When a transaction last found the database damaged, or the PostgreSQL server full."""
        self._scrub_at: float | None = 0
        """When to try the scrub next, if one is due. One may be left from before the start."""
        self._erasures: list[tuple[float, _Job]] = []
        """Committed jobs whose answers wait for the scrub, each with the time when it stops waiting."""
        self._recent: deque[float] = deque(maxlen=BUSY_JOBS_A_SECOND)
        self._worker = token_hex(8)
        self._engine = engine
        self._clock = clock
        self._rng = rng
        self._keys = keys or {}
        self._loop = asyncio.get_running_loop()
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="database", daemon=True)
        self._thread.start()

    async def run(
        self,
        work: Callable[Concatenate[Transaction, Arguments], Value],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Value:
        """Run `work` and return once it is committed. If it raises, all of it is undone. It may be run again."""
        future: asyncio.Future[Value] = self._loop.create_future()
        self._recent.append(self._loop.time())
        self._jobs.put(_Job(lambda tx: work(tx, *args, **kwargs), future))
        return await future

    @asynccontextmanager
    async def claim(self, task: str) -> AsyncIterator[bool]:
        """Whether this worker is the one to do `task`. The claim ends with the block, or with the worker."""
        if not self.shared:
            yield True
        elif await self.run(lambda tx: postgres.claim(tx.connection, task)):
            try:
                yield True
            finally:
                # This fails only with the connection, whose claims have gone with it.
                with suppress(StorageError):
                    await self.run(lambda tx: postgres.release(tx.connection, task))
        else:
            yield False

    async def relay(self, topic: str, catch_up: Callable[[], None]) -> None:
        """Pass on other workers' broadcasts until cancelled. `catch_up` is called if some may have been missed."""
        while self.shared:
            try:
                async for payload in postgres.listen(self._engine, topic, catch_up):
                    worker, _space, number = payload.partition(" ")
                    if worker != self._worker and topic in self.workers:
                        self.workers[topic](int(number))
            except psycopg.OperationalError as error:
                logger.warning("Cannot hear the other workers, and will try again: %s", cause(error))
            await self._clock.sleep(RELAY_PAUSE_SECONDS)

    @property
    def waiting(self) -> int:
        return self._jobs.qsize()

    @property
    def busy(self) -> bool:
        return len(self._recent) == BUSY_JOBS_A_SECOND and self._loop.time() - self._recent[0] < 1

    async def close(self) -> None:
        self.workers.clear()
        self._jobs.put(None)
        await asyncio.to_thread(self._thread.join)
        self._engine.dispose()

    def _serve(self) -> None:
        while True:
            if self._scrub_at is not None and self._scrub_at <= time.monotonic():
                self._scrub()
            try:
                waiting = [self._jobs.get(timeout=None if self._scrub_at is None else SCRUB_PAUSE_SECONDS)]
            except queue.Empty:
                continue
            while len(waiting) < (1 if self.shared else MOST_JOBS_IN_A_COMMIT) and not self._jobs.empty():
                waiting.append(self._jobs.get())
            if batch := [job for job in waiting if job]:
                try:
                    (self._commit_alone if self.shared else self._commit_together)(batch)
                except Exception as error:
                    if sqlite.is_damage(error) or postgres.is_full_or_damaged(error):
                        self.fault_met_at = self._clock.now()
                    # All that has queued up meanwhile fails too, or each job would wait out a time-out of its own.
                    while not self._jobs.empty():
                        waiting.append(self._jobs.get())
                    for job in (batch := [job for job in waiting if job]):
                        job.committed = None
                        job.error = (UnconfirmedError if job.unconfirmed else StorageError)(cause(error))
                self._loop.call_soon_threadsafe(self._report, self._hold_erasures(batch))
            if None in waiting:
                if self._erasures:
                    self._scrub(last=True)
                return

    def _hold_erasures(self, batch: list[_Job]) -> list[_Job]:
        """Keep back the jobs that call for a scrub, and return the rest."""
        rest = []
        for job in batch:
            if job.committed and job.committed.erased:
                self._erasures.append((time.monotonic() + SCRUB_WAIT_SECONDS, job))
                self._scrub_at = 0
            else:
                rest.append(job)
        return rest

    def _scrub(self, *, last: bool = False) -> None:
        """Try it once, and answer the erasures that need wait no longer.

        On PostgreSQL they wait for one attempt only, as the server's own log keeps copies whatever is done.
        """
        began = time.monotonic()
        try:
            done = scrubbing.scrub(self._engine)
        except Exception as error:
            logger.debug("The scrub must wait for the database: %s", cause(error))
            done = False
        now = time.monotonic()
        self._scrub_at = None if done else now + max(SCRUB_PAUSE_SECONDS, 10 * (now - began))
        answered = []
        while self._erasures and (done or last or self.shared or self._erasures[0][0] <= max(now, self._scrub_at or 0)):
            answered.append(job := self._erasures.pop(0)[1])
            if not done and not self.shared:
                job.error = NotScrubbedError("another program is reading the database, or its disk is full")
        self._loop.call_soon_threadsafe(self._report, answered)

    def _commit_together(self, batch: list[_Job]) -> None:
        with self._engine.begin() as connection:
            driver: Any = connection.connection.driver_connection
            for job in batch:
                driver.execute("SAVEPOINT job")
                if not self._attempt(connection, job):
                    driver.execute("ROLLBACK TO SAVEPOINT job")
                elif job.committed and job.committed.erased:
                    scrubbing.mark_due(connection)
                driver.execute("RELEASE SAVEPOINT job")

    def _commit_alone(self, batch: list[_Job]) -> None:
        for attempt in range(1, ATTEMPTS + 1):
            try:
                with self._engine.connect() as connection:
                    if self._attempt(connection, batch[0]):
                        connection.commit()
                return
            except Exception as error:
                if batch[0].committed and isinstance(error, DBAPIError) and error.connection_invalidated:
                    batch[0].unconfirmed = True
                if attempt == ATTEMPTS or not postgres.worth_repeating(error):
                    raise

    def _attempt(self, connection: Connection, job: _Job) -> bool:
        tx = Transaction(
            connection,
            self._clock.now(),
            self._rng,
            keys=self._keys,
            on_change=self.on_change,
            on_result=self.on_result,
            on_slow_turn=self.on_slow_turn,
            worker=self._worker,
        )
        try:
            job.value, job.committed = job.work(tx), tx
        except (OperationalError, InternalError, sqlite3.OperationalError):
            raise
        except Exception as error:
            if sqlite.is_damage(error):
                raise
            job.committed, job.error = None, error
        return job.committed is not None

    def _report(self, batch: list[_Job]) -> None:
        for job in batch:
            for topic, ids in job.committed.woken.items() if job.committed else ():
                for each in ids if topic in self.workers else ():
                    self.workers[topic](each)
            if job.future.cancelled():
                continue
            if job.error:
                job.future.set_exception(job.error)
            else:
                job.future.set_result(job.value)
