"""The connection over which a worker agrees with the others who does what: its claims, and the flood budgets."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Engine, select, true

from bot.storage import postgres
from bot.storage.database import StorageError, cause
from bot.storage.postgres_session import Session
from bot.storage.prepared import Prepared

_SETTINGS = "SET synchronous_commit = off; SET default_transaction_isolation = 'read committed'"
_NOTHING = Prepared(select(true().label("there")))


class _Question(NamedTuple):
    statement: Prepared
    values: dict[str, object]
    answer: asyncio.Future[Sequence[Any]] | None


class Coordinator:
    """All the statements that are waiting share one round trip and one commit.

    That does not wait for the disk: if a crash undoes it, at worst a board is drawn again.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._session: Session | None = None
        self._questions: list[_Question] = []
        self._answering: asyncio.Task[None] | None = None
        self._claims = 0
        self._keeping = asyncio.create_task(self._keep_claims())

    async def ask(self, statement: Prepared, /, **values: object) -> Sequence[Any]:
        answer: asyncio.Future[Sequence[Any]] = asyncio.get_running_loop().create_future()
        self._put(_Question(statement, values, answer))
        return await answer

    def tell(self, statement: Prepared, /, **values: object) -> None:
        """For a statement that nobody waits for, and that may fail unnoticed."""
        self._put(_Question(statement, values, None))

    @asynccontextmanager
    async def claim(self, task: str) -> AsyncIterator[bool]:
        """Whether this worker is the one to do `task`. The claim ends with the block, or with the connection."""
        key, ours = postgres.key_of(task), True  # If the asking fails, it may have been granted all the same.
        self._claims += 1
        try:
            ours = (await self.ask(postgres.CLAIM, key=key))[0].ours
            yield ours
        finally:
            self._claims -= 1
            if ours:
                self.tell(postgres.RELEASE, key=key)

    async def close(self) -> None:
        self._keeping.cancel()
        if self._answering:
            await self._answering
        if self._session:
            self._session.close()

    def _put(self, question: _Question) -> None:
        self._questions.append(question)
        if self._answering is None:
            self._answering = asyncio.create_task(self._answer_all())

    async def _answer_all(self) -> None:
        while questions := self._questions:
            self._questions = []
            try:
                if self._session is None or self._session.closed:
                    self._session = await Session.open(self._engine, _SETTINGS)
                await self._session.run(partial(_answer, self._session, questions))
            except Exception as error:
                if self._session is None or self._session.closed:
                    # Its claims have gone with it, and those who wait need not sit out another time-out.
                    questions, self._questions = questions + self._questions, []
                for question in questions:
                    if question.answer and not question.answer.done():
                        question.answer.set_exception(StorageError(cause(error)))
        self._answering = None

    async def _keep_claims(self) -> None:
        """The server hangs up on a connection that stays silent."""
        while True:
            await asyncio.sleep(postgres.SILENT_SECONDS / 6)
            if self._claims:
                self.tell(_NOTHING)


def _answer(session: Session, questions: list[_Question]) -> None:
    """Claims and releases go first, so that no failed write keeps them from running.

    The rest keep their order within a chat. All workers take the chats in the same order, so they cannot deadlock.
    """
    ordered = sorted(questions, key=lambda each: ("key" not in each.values, str(each.values.get("chat"))))
    results = [statement.later(session.connection, **values) for statement, values, _future in ordered]
    session.driver.send()
    for (_statement, _values, answer), rows in zip(ordered, results, strict=True):
        if answer and not answer.done():
            answer.set_result(rows())
