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
_CLAIMING = (postgres.CLAIM, postgres.RELEASE)


class _Question(NamedTuple):
    statement: Prepared
    values: dict[str, object]
    answer: asyncio.Future[Sequence[Any]] | None
    chat: tuple[str, ...]
    """Whose budget it may lock, if anyone's."""


class Coordinator:
    """All the statements that are waiting share one round trip and one commit.

    That does not wait for the disk: if a crash undoes it, at worst a board is drawn again.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._loop = asyncio.get_running_loop()
        self._session: Session | None = None
        self._questions: list[_Question] = []
        self._answering: asyncio.Task[None] | None = None
        self._claims = 0
        self._keeping = asyncio.create_task(self._keep_claims())

    def ask(
        self, statement: Prepared, chat: tuple[str, ...] = (), /, **values: object
    ) -> asyncio.Future[Sequence[Any]]:
        """`chat` is for a statement that writes to that chat's budget."""
        answer: asyncio.Future[Sequence[Any]] = self._loop.create_future()
        self._put(_Question(statement, values, answer, chat))
        return answer

    def tell(self, statement: Prepared, chat: tuple[str, ...] = (), /, **values: object) -> None:
        """For a statement that nobody waits for, and that may fail unnoticed."""
        self._put(_Question(statement, values, None, chat))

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
    ordered = sorted(questions, key=lambda each: (each.statement not in _CLAIMING, each.chat))
    results = [(each.answer, each.statement.later(session.connection, **each.values)) for each in ordered]
    session.driver.send()
    for answer, rows in results:
        if answer and not answer.done():
            answer.set_result(rows())
