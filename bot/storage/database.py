"""The database thread. A transaction is one plain function, run there.

SQLite has one writer, and a commit costs a trip to the disk. So one thread owns the connection, and the jobs that
are waiting are committed together, each in a savepoint of its own.
"""

import asyncio
import queue
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine, Row
from sqlalchemy.exc import OperationalError

from bot.clock import Clock

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")
AnyRow = Row[*tuple[Any, ...]]

MOST_JOBS_IN_A_COMMIT = 100
BUSY_JOBS_A_SECOND = 300


class StorageError(Exception):
    """The database could not be used just now. Nothing was changed."""


@dataclass
class Transaction:
    connection: Connection
    now: float
    rng: Random
    origin: str | None = None
    """The press or command being handled. The first event written takes it."""
    boards_behind: list[int] = field(default_factory=list)
    computer_due: set[int] = field(default_factory=set)
    par_wanted: bool = False


@dataclass
class _Job:
    work: Callable[[Transaction], Any]
    future: asyncio.Future[Any]
    committed: Transaction | None = None
    value: Any = None
    error: Exception | None = None


class Database:
    def __init__(self, engine: Engine, clock: Clock, rng: Random) -> None:
        self.listeners: list[Callable[[Transaction], None]] = []
        """Told of each transaction once it is on disk."""
        self._recent: deque[float] = deque(maxlen=BUSY_JOBS_A_SECOND)
        self._engine = engine
        self._clock = clock
        self._rng = rng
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
        """Run `work` and return once it is committed. If it raises, all of it is undone."""
        future: asyncio.Future[Value] = self._loop.create_future()
        self._recent.append(self._loop.time())
        self._jobs.put(_Job(lambda tx: work(tx, *args, **kwargs), future))
        return await future

    @property
    def waiting(self) -> int:
        return self._jobs.qsize()

    @property
    def busy(self) -> bool:
        return len(self._recent) == BUSY_JOBS_A_SECOND and self._loop.time() - self._recent[0] < 1

    async def close(self) -> None:
        self.listeners.clear()
        self._jobs.put(None)
        await asyncio.to_thread(self._thread.join)
        self._engine.dispose()

    def _serve(self) -> None:
        while True:
            waiting = [self._jobs.get()]
            while len(waiting) < MOST_JOBS_IN_A_COMMIT and not self._jobs.empty():
                waiting.append(self._jobs.get())
            if batch := [job for job in waiting if job]:
                self._commit(batch)
                self._loop.call_soon_threadsafe(self._report, batch)
            if None in waiting:
                return

    def _commit(self, batch: list[_Job]) -> None:
        try:
            with self._engine.begin() as connection:
                for job in batch:
                    self._attempt(connection, job)
        except Exception as error:
            for job in batch:
                job.committed, job.error = None, StorageError(str(getattr(error, "orig", error)))

    def _attempt(self, connection: Connection, job: _Job) -> None:
        tx = Transaction(connection, self._clock.now(), self._rng)
        connection.exec_driver_sql("SAVEPOINT job")
        try:
            job.value, job.committed = job.work(tx), tx
        except OperationalError:
            raise
        except Exception as error:
            job.error = error
            connection.exec_driver_sql("ROLLBACK TO SAVEPOINT job")
        connection.exec_driver_sql("RELEASE SAVEPOINT job")

    def _report(self, batch: list[_Job]) -> None:
        for job in batch:
            if job.committed:
                for listener in self.listeners:
                    listener(job.committed)
            if job.future.cancelled():
                continue
            if job.error:
                job.future.set_exception(job.error)
            else:
                job.future.set_result(job.value)
