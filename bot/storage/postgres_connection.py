"""One connection to PostgreSQL, which spends few round trips and hangs up on a server that does not answer.

A statement whose rows nobody needs yet is queued, and goes to the server with the next that somebody does wait for.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from psycopg.errors import error_from_result
from psycopg.pq import ConnStatus, ExecStatus, TransactionStatus
from psycopg.pq.abc import PGresult
from psycopg.waiting import Ready, Wait

Value = TypeVar("Value")

ANSWER_SECONDS = 4.0
"""How long the server has to answer a statement. It is more than the wait for a lock."""

_FAILED = (ExecStatus.FATAL_ERROR, ExecStatus.PIPELINE_ABORTED)


class NoAnswerError(psycopg.OperationalError):
    """The server, or something on the way to it, hangs."""


class Sql:
    """A statement that the server plans once for each connection."""

    def __init__(self, text: str, name: str | None = None) -> None:
        self.text = text.encode()
        self.name = (name or blake2b(self.text, digest_size=8).hexdigest()).encode()


_BEGIN, _COMMIT = Sql("BEGIN ISOLATION LEVEL READ COMMITTED", "BEGIN"), Sql("COMMIT", "COMMIT")


@dataclass(slots=True)
class Call:
    sql: Sql
    parameters: Sequence[Any] = ()
    result: PGresult | None = None
    error: psycopg.Error | None = None


class PostgresConnection(psycopg.Connection[Any]):
    """TCP's time-outs would miss a server that hangs while its machine still takes packets."""

    def __init__(self, *given: Any, **named: Any) -> None:
        super().__init__(*given, **named)
        self.slow_process: int | None = None
        """While slow statements are expected, the id of the server's process that runs them."""
        self.pause: Callable[[Wait], Ready] | None = None
        """If set, it is called to wait for the socket. It must return several times a second, ready or not."""
        self.read_ahead: dict[str, dict[object, Call]] = {}
        """Reads that were queued before their rows were needed: by each table that they read, and what they ask."""
        self.read_again: dict[str, list[Callable[[], None]]] = {}
        """By table: what queues the reads that will be wanted again once it has been written to."""
        self._queued: list[Call] = []
        self._planned: set[Sql] = set()

    def queue(self, sql: Sql, parameters: Sequence[Any] = ()) -> Call:
        self._queued.append(call := Call(sql, parameters))
        return call

    def send(self) -> None:
        """Run what is queued, in one round trip. Raises the first error."""
        calls, self._queued = self._queued, []
        if calls:
            self.wait(self._exchange(calls))
        for call in calls:
            if call.error:
                raise call.error

    def open_transaction(self) -> None:
        """For a connection in autocommit mode. It ends with `keep` or `undo`."""
        self.read_ahead.clear()
        self.read_again.clear()
        self.queue(_BEGIN)

    def keep(self) -> None:
        commit = self.queue(_COMMIT)
        self.send()
        if commit.result is None or commit.result.command_status != b"COMMIT":
            raise psycopg.errors.InFailedSqlTransaction("an earlier statement failed, so nothing was committed")

    def undo(self) -> None:
        self._queued.clear()
        if not self.closed and self.pgconn.transaction_status != TransactionStatus.IDLE:
            self.rollback()

    def cursor(self, *given: Any, **named: Any) -> Any:
        """Any other statement comes after those that are queued, and may change what has been read ahead."""
        self.send()
        self.read_ahead.clear()
        return super().cursor(*given, **named)

    def wait(self, gen: PQGen[Value], *args: Any, **kwargs: Any) -> Value:
        watched = self._watch(gen)
        if self.pause is None:
            return super().wait(watched, *args, **kwargs)
        try:
            wanted = next(watched)
            while True:
                wanted = watched.send(self.pause(wanted))
        except StopIteration as end:
            value: Value = end.value
            return value

    def _exchange(self, calls: list[Call]) -> PQGen[None]:
        """libpq's pipeline mode, driven directly: through psycopg's cursors it costs more than the server's work."""
        server, awaited = self.pgconn, list[tuple[Call, bool]]()
        server.enter_pipeline_mode()
        for call in calls:
            if call.sql not in self._planned:
                self._planned.add(call.sql)
                server.send_prepare(call.sql.name, call.sql.text)
                awaited.append((call, True))
            server.send_query_prepared(call.sql.name, call.parameters)
            awaited.append((call, False))
        server.pipeline_sync()
        while server.flush():
            if (yield Wait.RW) & Ready.R:
                server.consume_input()
        answered = iter(awaited)
        while True:
            while server.is_busy():
                if (yield Wait.R):
                    server.consume_input()
            if (result := server.get_result()) is None:
                if server.status == ConnStatus.BAD:
                    raise psycopg.OperationalError("the connection is lost")
            elif result.status == ExecStatus.PIPELINE_SYNC:
                break
            else:
                self._take(result, *next(answered, (calls[-1], False)))
        server.exit_pipeline_mode()

    def _take(self, result: PGresult, call: Call, planning: bool) -> None:
        if result.status not in _FAILED:
            call.result = result
            return
        call.error = call.error or error_from_result(result)
        if planning:
            self._planned.discard(call.sql)

    def _watch(self, exchange: PQGen[Value]) -> PQGen[Value]:
        """Pass an exchange's steps on. It is resumed several times a second, even if nothing has come."""
        deadline = time.monotonic() + ANSWER_SECONDS
        try:
            wanted = next(exchange)
            while True:
                if not (ready := (yield wanted)) and time.monotonic() > deadline:
                    if not self._still_working():
                        self.pgconn.finish()
                        raise NoAnswerError(f"the server did not answer within {ANSWER_SECONDS:g} seconds")
                    deadline = time.monotonic() + ANSWER_SECONDS
                wanted = exchange.send(ready)
        except StopIteration as end:
            value: Value = end.value
            return value

    def _still_working(self) -> bool:
        """Ask over a second connection. A statement that has only just ended counts, as its answer is on the way."""
        if self.slow_process is None:
            return False
        working = "SELECT 1 FROM pg_stat_activity WHERE pid = %s AND (state = 'active' OR now() - state_change < '1s')"
        with (
            suppress(psycopg.OperationalError),
            PostgresConnection.connect(self.info.dsn, password=self.info.password, autocommit=True) as second,
        ):
            return bool(second.execute(working, [self.slow_process]).fetchall())
        return False
