"""Running transactions on PostgreSQL, which other workers may share.

Jobs with different subjects run side by side, each on a connection of its own, and lock what they read.
"""

import asyncio
import logging
import math
import time
from collections import deque
from collections.abc import Callable, Coroutine, Hashable, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import psycopg

from bot.storage import postgres, scrubbing, tombstones
from bot.storage.coordinator import Coordinator
from bot.storage.database import (
    DRIVER_ERRORS,
    SCRUB_PAUSE_SECONDS,
    Database,
    Job,
    StorageError,
    UnconfirmedError,
    cause,
)
from bot.storage.postgres_connection import NoAnswerError
from bot.storage.postgres_session import Session
from bot.storage.prepared import Prepared

logger = logging.getLogger(__name__)

MOST_CONNECTIONS = 12
"""For transactions. Each is opened only when the others are all in use."""
ATTEMPTS = 3
PAUSE_SECONDS = 1
"""Before a connection that is not urgently needed is tried again."""
SAME_MOMENT_SECONDS = 0.1
_EVERYTHING = object()


@dataclass(eq=False)
class _Entry:
    """A job's place in the order."""

    job: Job
    asked_at: float = field(default_factory=time.monotonic)
    begun_at: float = 0
    ahead: int = 0
    behind: list["_Entry"] = field(default_factory=list)
    attempts: int = 0
    again: bool = False
    unconfirmed: bool = False


class PostgresDatabase(Database):
    coordinator: Coordinator

    def _start(self) -> None:
        self._last: dict[Hashable, _Entry] = {}
        """The latest unfinished job on each subject."""
        self._unfinished: set[_Entry] = set()
        self._ready: deque[_Entry] = deque()
        self._idle: list[Session] = []
        self._in_use = 0
        self._opening = False
        self._drained = asyncio.Event()
        self.coordinator = Coordinator(self._engine)
        self._erasures: list[Job] = []
        self._erased = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        self._spawn(self._scrub())

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := self._loop.create_task(work))
        task.add_done_callback(self._tasks.discard)

    @property
    def waiting(self) -> int:
        return len(self._unfinished) - self._in_use

    async def close(self) -> None:
        self.workers.clear()
        while self._unfinished:
            self._drained.clear()
            await self._drained.wait()
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)
        for session in self._idle:
            session.close()
        await self.coordinator.close()

    # Transactions

    def _submit(self, job: Job) -> None:
        entry, last = _Entry(job), self._last
        earlier = set(last.values()) if job.subjects is None else {last[each] for each in job.subjects if each in last}
        for each in earlier:
            each.behind.append(entry)
        entry.ahead = len(earlier)
        last.update(dict.fromkeys(job.subjects or [_EVERYTHING], entry))
        self._unfinished.add(entry)
        if not earlier:
            self._ready.append(entry)
            self._hand_out()

    def _hand_out(self) -> None:
        while self._ready and self._idle:
            if not (session := self._idle.pop()).closed:
                self._in_use += 1
                entry = self._ready.popleft()
                attempt = session.run(partial(self._attempt, session, entry))
                attempt.add_done_callback(partial(self._attempted, session, entry))
        if self._ready and not self._opening and self._in_use < MOST_CONNECTIONS:
            self._opening = True
            self._spawn(self._add_connection())

    async def _add_connection(self) -> None:
        """If the server will take no more, the jobs make do with those that are open."""
        try:
            self._idle.append(await Session.open(self._engine))
        except Exception as error:
            if not self._in_use and not self._idle:
                self._fail_waiting(error, math.inf)
            else:
                logger.debug("No further connection could be opened: %s", cause(error))
                await asyncio.sleep(PAUSE_SECONDS)
        finally:
            self._opening = False
        self._hand_out()

    def _attempt(self, session: Session, entry: _Entry) -> None:
        job, driver, committing = entry.job, session.driver, False
        entry.attempts, entry.begun_at = entry.attempts + 1, time.monotonic()
        tx = self._begin(session.connection)
        try:
            driver.open_transaction()
            job.value, committing = job.work(tx), True
            driver.keep()
            job.committed, job.error, entry.again = tx, None, False
        except Exception as error:
            job.error, lost, fault = error, driver.closed, getattr(error, "orig", error)
            entry.unconfirmed |= committing and lost
            hung_up = lost and not isinstance(fault, NoAnswerError)
            entry.again = entry.attempts < ATTEMPTS and (hung_up or postgres.is_deadlock(error))
            if postgres.is_full_or_damaged(error):
                self.fault_met_at = self._clock.now()
            if lost or isinstance(fault, psycopg.OperationalError | psycopg.InternalError):
                job.error = StorageError(cause(error))
            try:
                driver.undo()
            except psycopg.Error:
                driver.close()

    def _attempted(self, session: Session, entry: _Entry, _attempt: object) -> None:
        self._in_use -= 1
        if not session.closed:
            self._idle.append(session)
        while session.closed and self._idle:
            self._idle.pop().close()  # They led to the same server.
        if entry.again:
            self._ready.appendleft(entry)
        else:
            self._finish(entry)
            if isinstance(error := entry.job.error, StorageError):
                # A lock that could not be had says little about the jobs that have not waited as long.
                self._fail_waiting(error, math.inf if session.closed else entry.begun_at + SAME_MOMENT_SECONDS)
        self._hand_out()

    def _fail_waiting(self, error: Exception, since: float) -> None:
        """Fail the jobs that are ready and were asked for by that moment, or each would sit out its own time-out."""
        spared: deque[_Entry] = deque()
        while self._ready:
            if (entry := self._ready.popleft()).asked_at > since:
                spared.append(entry)
            else:
                entry.job.error = StorageError(cause(error))
                self._finish(entry)
        self._ready = spared

    def _finish(self, entry: _Entry) -> None:
        job = entry.job
        for subject in job.subjects or [_EVERYTHING]:
            if self._last.get(subject) is entry:
                del self._last[subject]
        for later in entry.behind:
            later.ahead -= 1
            if not later.ahead:
                self._ready.append(later)
        self._unfinished.remove(entry)
        if not self._unfinished:
            self._drained.set()
        if entry.unconfirmed and isinstance(job.error, StorageError):
            job.error = UnconfirmedError(*job.error.args)
        if job.committed and job.committed.erased:
            self._erasures.append(job)
            self._erased.set()
        else:
            self._report([job])

    async def _scrub(self) -> None:
        """An erasure's answer waits for one attempt only, as the server's own log keeps copies whatever is done."""
        left_from_before = True  # The last worker may have stopped between an erasure and its scrub.
        with suppress(StorageError, *DRIVER_ERRORS):
            left_from_before = await self.run(tombstones.are_there_any)
        if left_from_before:
            self._erased.set()
        while await self._erased.wait():
            self._erased.clear()
            began, erasures, self._erasures = self._loop.time(), self._erasures, []
            try:
                done = await asyncio.to_thread(scrubbing.scrub, self._engine)
            except Exception as error:
                logger.debug("The scrub must wait for the database: %s", cause(error))
                done = False
            self._report(erasures)
            if not done:
                with suppress(TimeoutError):
                    pause = max(SCRUB_PAUSE_SECONDS, 10 * (self._loop.time() - began))
                    await asyncio.wait_for(self._erased.wait(), pause)
                self._erased.set()

    # Between workers

    async def jot(self, statement: Prepared, /, **values: object) -> Sequence[Any]:
        return await self.coordinator.ask(statement, **values)

    def claim(self, task: str) -> AbstractAsyncContextManager[bool]:
        return self.coordinator.claim(task)

    async def relay(self, topic: str, catch_up: Callable[[], None]) -> None:
        while True:
            try:
                async for payload in postgres.listen(self._engine, topic, catch_up):
                    worker, _space, number = payload.partition(" ")
                    if worker != self._worker and topic in self.workers:
                        self.workers[topic](int(number))
            except psycopg.OperationalError as error:
                logger.warning("Cannot hear the other workers, and will try again: %s", cause(error))
            await self._clock.sleep(PAUSE_SECONDS)
