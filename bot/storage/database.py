"""Transactions, which are plain functions, and the database that runs them.

SQLite has one writer, and a commit costs a trip to the disk, so the jobs that are waiting are committed together, each
in a savepoint of its own. They run on the event loop, and only the commit in a thread: a job there would wait for
Python's lock after every statement. For PostgreSQL see `postgres_database`.
"""

import asyncio
import logging
import sqlite3
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from random import Random
from secrets import token_hex
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

import psycopg
from sqlalchemy import Connection, Engine, Row
from sqlalchemy.exc import DBAPIError, InternalError, OperationalError

from bot.clock import Clock
from bot.match.model import Change, Event, Match
from bot.storage import postgres, scrubbing, sqlite
from bot.storage.prepared import Prepared

if TYPE_CHECKING:
    from bot.storage.coordinator import Coordinator

logger = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")
AnyRow = Row[*tuple[Any, ...]]

DRIVER_ERRORS = (DBAPIError, psycopg.Error, sqlite3.Error)
MOST_JOBS_IN_A_COMMIT = 250
LONGEST_RUN_SECONDS = 0.02
"""A batch lets the event loop go on with other things so often."""
LOCK_PAUSE_SECONDS = 0.005
RETRY_SECONDS = 1
"""It does not grow, since presses may be held up behind the work while their clocks run."""
BUSY_JOBS_A_SECOND = 100
"""A tap is one job."""
JOT_SECONDS = 0.02
"""While SQLite is busy, a jotting waits so long for another job to share a commit with."""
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
    after_commit: list[Callable[[], None]] = field(default_factory=list)
    """Called on the event loop, before anyone is woken."""
    saved: dict[int, Match] = field(default_factory=dict)
    """The matches that it has saved, by id."""
    events: dict[tuple[int, int], Event] = field(default_factory=dict)
    """The events that it has read or written, by match and sequence. An event never changes."""
    erased: bool = False
    """Whether it has deleted personal data, of which no copy may stay in the database's files."""
    locks: set[str] = field(default_factory=set)
    worker: str = ""
    """Tells this worker's broadcasts from those of others."""

    @property
    def shared(self) -> bool:
        """Whether other transactions, of this worker or of others, may be running at the same time."""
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
        """Make other transactions that want the same thing wait until this ends. Lock first, then read."""
        if self.shared and (key := repr(name)) not in self.locks:
            postgres.queue_lock(self.connection, key=postgres.key_of(key))
            self.locks.add(key)


Listener = Callable[[Transaction, Change], None]


@dataclass(eq=False)
class Job:
    work: Callable[[Transaction], Any]
    future: asyncio.Future[Any]
    subjects: Collection[Hashable] | None
    committed: Transaction | None = None
    value: Any = None
    error: Exception | None = None


class Database(ABC):
    """`opening.start_database` gives the right kind."""

    def __init__(self, engine: Engine, clock: Clock, rng: Random, keys: Mapping[str, bytes] | None = None) -> None:
        self.coordinator: Coordinator | None = None
        """There is one where there may be other workers."""
        self.on_change: list[Listener] = []
        self.on_result: list[Listener] = []
        self.on_slow_turn: list[Listener] = []
        """These are handed to each `Transaction`."""
        self.workers: dict[str, Callable[[int], None]] = {}
        """By topic: who is told of the work that a transaction has left, once that is on disk."""
        self.fault_met_at: float | None = None
        """When a transaction last found the database damaged, or the PostgreSQL server full."""
        self._recent: deque[float] = deque(maxlen=BUSY_JOBS_A_SECOND)
        self._worker = token_hex(8)
        self._engine = engine
        self._clock = clock
        self._rng = rng
        self._keys = keys or {}
        self._loop = asyncio.get_running_loop()
        self._start()

    async def run(
        self,
        work: Callable[Concatenate[Transaction, Arguments], Value],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Value:
        """Run `work` after all that was asked for earlier, and return once it is committed.

        If it raises, all of it is undone. It may be run again.
        """
        return await self.run_for(None, work, *args, **kwargs)

    async def run_for(
        self,
        subjects: Collection[Hashable] | None,
        work: Callable[Concatenate[Transaction, Arguments], Value],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Value:
        """As `run`, but it need wait only for the earlier work that names one of these subjects."""
        future: asyncio.Future[Value] = self._loop.create_future()
        self._recent.append(self._loop.time())
        self._submit(Job(lambda tx: work(tx, *args, **kwargs), future, subjects))
        return await future

    async def insist(self, work: Callable[[Transaction], None], subjects: Collection[Hashable] | None = None) -> None:
        """As `run_for`, but it waits for a database that is away, however long that takes."""
        while True:
            with suppress(StorageError):
                return await self.run_for(subjects, work)
            await self._clock.sleep(RETRY_SECONDS)

    @abstractmethod
    async def jot(self, statement: Prepared, /, **values: object) -> Sequence[Any]:
        """Run one statement at the least cost. It may wait a moment, and a power cut may undo it."""

    def claim(self, task: str) -> AbstractAsyncContextManager[bool]:
        """Whether this worker is the one to do `task`. The claim ends with the block, or with the worker."""
        return nullcontext(True)

    async def relay(self, topic: str, catch_up: Callable[[], None]) -> None:  # noqa: B027
        """Pass on other workers' broadcasts, if there are any. `catch_up` is called if some may have been missed."""

    @property
    def busy(self) -> bool:
        return len(self._recent) == BUSY_JOBS_A_SECOND and self._loop.time() - self._recent[0] < 1

    @property
    @abstractmethod
    def waiting(self) -> int:
        """How many jobs have not begun."""

    @abstractmethod
    async def close(self) -> None:
        """The jobs that are waiting are run first."""

    @abstractmethod
    def _start(self) -> None: ...

    @abstractmethod
    def _submit(self, job: Job) -> None: ...

    def _begin(self, connection: Connection) -> Transaction:
        return Transaction(
            connection,
            self._clock.now(),
            self._rng,
            keys=self._keys,
            on_change=self.on_change,
            on_result=self.on_result,
            on_slow_turn=self.on_slow_turn,
            worker=self._worker,
        )

    def _report(self, batch: list[Job]) -> None:
        for job in batch:
            for then in job.committed.after_commit if job.committed else ():
                then()
            for topic, ids in job.committed.woken.items() if job.committed else ():
                for each in dict.fromkeys(ids) if topic in self.workers else ():
                    self.workers[topic](each)
            if job.future.cancelled():
                continue
            if isinstance(job.error, StopIteration):  # A future refuses it, which would stop all later jobs.
                failure = RuntimeError("a transaction raised StopIteration")
                failure.__cause__ = job.error
                job.future.set_exception(failure)
            elif job.error:
                job.future.set_exception(job.error)
            else:
                job.future.set_result(job.value)


class SqliteDatabase(Database):
    def _start(self) -> None:
        self._jobs: deque[Job] = deque()
        self._wanted = asyncio.Event()
        self._closing = False
        self._scrub_at: float | None = 0
        """When to try the scrub next, if one is due. One may be left from before the start."""
        self._erasures: list[tuple[float, Job]] = []
        """Committed jobs whose answers wait for the scrub, each with the time when it stops waiting."""
        self._thread = ThreadPoolExecutor(1, "database")
        self._serving = self._loop.create_task(self._serve())

    def _submit(self, job: Job) -> None:
        self._jobs.append(job)
        self._wanted.set()

    async def jot(self, statement: Prepared, /, **values: object) -> Sequence[Any]:
        """Under load it waits a moment, to share the commit of the next tap."""
        rows: asyncio.Future[Sequence[Any]] = self._loop.create_future()
        self._jobs.append(Job(lambda tx: statement(tx.connection, **values), rows, None))
        if not self.busy:
            self._wanted.set()
        elif len(self._jobs) == 1:
            self._loop.call_later(JOT_SECONDS, self._wanted.set)
        return await rows

    @property
    def waiting(self) -> int:
        return len(self._jobs)

    async def close(self) -> None:
        self.workers.clear()
        self._closing = True
        self._wanted.set()
        await asyncio.shield(self._serving)

    async def _serve(self) -> None:
        with self._thread, self._engine.connect() as connection:
            driver: Any = connection.connection.driver_connection
            # Waiting for another program's lock would hold up the event loop.
            patience = driver.execute("PRAGMA busy_timeout").fetchall()[0][0] / 1000
            driver.execute("PRAGMA busy_timeout = 0")
            while self._jobs or not self._closing:
                if self._scrub_at is not None and self._scrub_at <= time.monotonic():
                    await self._scrub()
                await self._wanted.wait()
                self._wanted.clear()
                if self._jobs:
                    self._report(self._hold_erasures(await self._commit_together(connection, patience)))
            if self._erasures:
                await self._scrub(last=True)
        self._engine.dispose()

    async def _commit_together(self, connection: Connection, patience: float) -> list[Job]:
        """Run the jobs that are waiting, and return them."""
        driver: Any = connection.connection.driver_connection
        batch: list[Job] = []
        try:
            await _take_write_lock(connection, patience)
            changes, gave_way_at = driver.total_changes, time.monotonic()
            for _ in range(min(len(self._jobs), MOST_JOBS_IN_A_COMMIT)):
                batch.append(job := self._jobs.popleft())
                driver.execute("SAVEPOINT job")
                if not self._attempt(connection, job):
                    driver.execute("ROLLBACK TO SAVEPOINT job")
                elif job.committed and job.committed.erased:
                    scrubbing.mark_due(connection)
                driver.execute("RELEASE SAVEPOINT job")
                if time.monotonic() - gave_way_at > LONGEST_RUN_SECONDS:
                    await asyncio.sleep(0)
                    gave_way_at = time.monotonic()
            if driver.total_changes != changes:
                await self._loop.run_in_executor(self._thread, driver.commit)
            connection.commit()
        except Exception as error:
            if sqlite.is_damage(error):
                self.fault_met_at = self._clock.now()
            with suppress(*DRIVER_ERRORS):
                connection.rollback()
                driver.rollback()
            # All that has queued up meanwhile fails too, or each job would wait out a time-out of its own.
            batch += self._jobs
            self._jobs.clear()
            for job in batch:
                job.committed, job.error = None, StorageError(cause(error))
        if self._closing or len(batch) == MOST_JOBS_IN_A_COMMIT:
            self._wanted.set()
        elif self._jobs:  # A jotting that came during the batch has set no timer.
            self._loop.call_later(JOT_SECONDS, self._wanted.set)
        return batch

    def _attempt(self, connection: Connection, job: Job) -> bool:
        tx = self._begin(connection)
        try:
            job.value, job.committed = job.work(tx), tx
        except (OperationalError, InternalError, sqlite3.OperationalError):
            raise
        except Exception as error:
            if sqlite.is_damage(error):
                raise
            job.error = error
        return job.committed is not None

    def _hold_erasures(self, batch: list[Job]) -> list[Job]:
        """Keep back the jobs that call for a scrub, and return the rest."""
        rest = []
        for job in batch:
            if job.committed and job.committed.erased:
                self._erasures.append((time.monotonic() + SCRUB_WAIT_SECONDS, job))
                self._scrub_at = 0
            else:
                rest.append(job)
        return rest

    async def _scrub(self, *, last: bool = False) -> None:
        """Try it once, and answer the erasures that need wait no longer."""
        began = time.monotonic()
        try:
            done = await self._loop.run_in_executor(self._thread, scrubbing.scrub, self._engine)
        except Exception as error:
            logger.debug("The scrub must wait for the database: %s", cause(error))
            done = False
        now = time.monotonic()
        self._scrub_at = None if done else now + max(SCRUB_PAUSE_SECONDS, 10 * (now - began))
        answered = []
        while self._erasures and (done or last or self._erasures[0][0] <= max(now, self._scrub_at or 0)):
            answered.append(job := self._erasures.pop(0)[1])
            if not done:
                job.error = NotScrubbedError("another program is reading the database, or its disk is full")
        if self._scrub_at is not None:
            self._loop.call_later(self._scrub_at - now + LOCK_PAUSE_SECONDS, self._wanted.set)
        self._report(answered)


async def _take_write_lock(connection: Connection, patience: float) -> None:
    """Take the write lock, which another program may hold for so many seconds."""
    deadline = time.monotonic() + patience
    while True:
        try:
            connection.begin()
            return
        except OperationalError as error:
            if not sqlite.is_locked(error) or time.monotonic() >= deadline:
                raise
        await asyncio.sleep(LOCK_PAUSE_SECONDS)
