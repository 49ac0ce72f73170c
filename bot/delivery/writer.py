"""Brings stored messages up to date, outside any transaction, whoever owns them.

Each message has one writer. One that is behind gets the newest screen, and the versions in between are skipped. The
database knows which are behind, so a crash at any point heals at the next start, or at another worker's sweep.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from bot.clock import Clock, backoff
from bot.delivery.budget import Budgets, GaveWay, Turn
from bot.delivery.drawing import Drawing, Effort, Owner
from bot.delivery.pages import Pages
from bot.delivery.platform import (
    ChatMoved,
    DeliveryError,
    MessageGone,
    PictureRefused,
    Platform,
    Target,
    ThreadGone,
    TryLater,
    Unreachable,
)
from bot.screens import buttons
from bot.screens.screen import Screen
from bot.storage import boards, matches, moving, people
from bot.storage.database import DRIVER_ERRORS, Database, StorageError, Transaction
from bot.storage.models.messages import Board, Notice, Purpose, StoredMessage
from bot.tasks import Tasks, background_threads

logger = logging.getLogger(__name__)

QUICK_CHANGE_SECONDS = 0.25
"""How long a drawing waits for a change that is about to come, such as the computer's reply to a move."""
GIVING_WAY_SECONDS = 1.0
"""How often a drawing that gives way looks whether the urgent ones have left it room."""
OTHER_WORKER_SECONDS = 0.1
"""How often a writer looks whether another worker has finished with its message."""


class _NeedsNoTurn(Exception):
    """A message has left its chat's queue."""


class _Work(NamedTuple):
    stored: StoredMessage
    drawing: Drawing
    target: Target


class BoardWriter:
    def __init__(self, database: Database, owners: Mapping[Purpose, Owner], clock: Clock, tasks: Tasks) -> None:
        self.budgets = Budgets(clock, database.coordinator)
        self.pages = Pages(self.budgets, clock, tasks)
        self._database = database
        self._owners = owners
        self._clock = clock
        self._tasks = tasks
        self.platforms: dict[str, Platform] = {}
        self._writers: dict[int, asyncio.Event] = {}
        self._queued: dict[int, Callable[[], None]] = {}
        """For each message that waits for its chat's budget: what to call when it has changed."""
        self._foreseen: dict[int, _Work] = {}
        self._films = background_threads(1)
        database.workers[boards.BEHIND] = self._wake

    @property
    def behind(self) -> int:
        """How many messages are waiting to be drawn."""
        return len(self._writers)

    async def attach(self, platform: Platform) -> None:
        """Start drawing on a platform that has come up, beginning with the messages that are behind."""
        self.budgets.begin(platform.name)
        await self._database.insist(lambda tx: boards.record_bot(tx, platform.name, platform.identity))
        self.platforms[platform.name] = platform
        for message_id, _shown in await self._database.run(boards.behind):
            self._wake(message_id)

    def take_up(self, message_id: int) -> None:
        """Draw a message that is behind, unless this worker is at it already."""
        if message_id not in self._writers:
            self._wake(message_id)

    def look_ahead(self, tx: Transaction, board_id: int) -> None:
        """Work out a board's drawing at the end of the transaction that has changed it, which saves another."""
        if board_id in self._writers:
            return
        try:
            work = self._outstanding(tx, board_id)
        except DRIVER_ERRORS:
            raise
        except Exception:
            return  # A fault in drawing must not undo the move. The writer will meet it again, and log it.

        def hand_over() -> None:
            if work and board_id not in self._writers:
                self._foreseen[board_id] = work

        tx.after_commit.append(hand_over)

    def _wake(self, message_id: int) -> None:
        if message_id in self._writers:
            self._foreseen.pop(message_id, None)
        else:
            self._writers[message_id] = asyncio.Event()
            self._tasks.spawn(self._write(message_id))
        self._writers[message_id].set()
        if reconsider := self._queued.get(message_id):
            reconsider()

    async def _write(self, message_id: int) -> None:
        woken, failures = self._writers[message_id], 0
        try:
            await self._tasks.stand_in_line()
            while woken.is_set():
                try:
                    await self._catch_up(message_id)
                    failures = 0
                except (TryLater, StorageError) as error:
                    failures += 1
                    logger.warning("Board %d will be drawn later: %s", message_id, error)
                    await self._clock.sleep(getattr(error, "seconds", None) or backoff(failures))
                    woken.set()
        except matches.Erased:
            pass  # The message's row has gone with it.
        finally:
            del self._writers[message_id]

    async def _newest(self, message_id: int) -> _Work | None:
        """All messages are read in turn, so that they queue for a chat in the order in which they were woken."""
        self._writers[message_id].clear()
        foreseen = self._foreseen.pop(message_id, None)
        return foreseen or await self._database.run_for([boards.BEHIND], self._outstanding, message_id)

    def _outstanding(self, tx: Transaction, message_id: int) -> _Work | None:
        """What there is to do for a message, if it is behind and its platform is up."""
        stored = boards.get(tx, message_id)
        if stored is None or stored.shown == stored.revision or stored.chat.platform not in self.platforms:
            return None
        drawing = self._owners[stored.purpose].drawing(tx, stored, self.platforms)
        target = Target(
            people.with_budget(tx, boards.place_of(stored)),
            stored.message or drawing.reply_to,
            stored.cause,
            drawing.only_for,
            attempt=None if stored.message else f"{stored.id}.{stored.revision}",
        )
        return _Work(stored, drawing, target)

    async def _with_quick_change(self, message_id: int) -> _Work | None:
        deadline = asyncio.get_running_loop().time() + QUICK_CHANGE_SECONDS
        while (work := await self._newest(message_id)) and work.drawing.about_to_change:
            try:
                async with asyncio.timeout_at(deadline):
                    await self._writers[message_id].wait()
            except TimeoutError:
                break
        return work

    async def _catch_up(self, message_id: int) -> None:
        work = await self._with_quick_change(message_id)
        while work and work.drawing.gives_way and self.budgets.in_use(work.target.place):
            await self._clock.sleep(GIVING_WAY_SECONDS)
            work = await self._newest(message_id)
        if work is None:
            return
        stored = work.stored
        try:
            await (self._deliver if work.drawing.screen else self._send_nothing)(work)
            return
        except _NeedsNoTurn:
            pass
        except GaveWay:
            await self._clock.sleep(OTHER_WORKER_SECONDS)
        except MessageGone:
            await self._database.run(boards.update, stored, message=None)
        except ChatMoved as moved:
            await self._database.run(moving.move_chat, work.target.place, moved.address)
        except (Unreachable, ThreadGone, PictureRefused) as error:
            logger.info("Board %d is out of reach: %s", message_id, error)
            await self._database.run(self._owners[stored.purpose].failed, stored, error)
        except TryLater:
            raise
        except DeliveryError as error:
            logger.error("Board %d was refused: %s", message_id, error)
            await self._database.run(boards.update, stored, shown=stored.revision)
        self._writers[message_id].set()

    async def _send_nothing(self, work: _Work) -> None:
        stored = work.stored
        if work.drawing.delete and stored.message:
            await self._delete(work)
            await self._database.insist(lambda tx: boards.update(tx, stored, message=None))
        await self._database.insist(lambda tx: self._shown(tx, work))

    async def _delete(self, work: _Work) -> None:
        """A menu goes at once. What gives way is paced like any write, and tried again after a passing fault."""
        platform, patient = self.platforms[work.stored.chat.platform], work.drawing.gives_way
        pace = platform.pace(work.target) if patient else 0
        try:
            async with self.budgets.turn(work.target.place, pace, gives_way=patient):
                await platform.delete(work.target)
        except DeliveryError as error:
            # A platform may no longer let it be deleted. Its buttons then go on working.
            if patient and isinstance(error, TryLater):
                raise

    async def _deliver(self, work: _Work) -> None:
        platform, drawing = self.platforms[work.stored.chat.platform], work.drawing
        pace = platform.pace(work.target)
        waiting = self.budgets.turn(
            work.target.place,
            pace,
            for_people=drawing.urgent,
            gives_way=drawing.gives_way,
            goes_last=drawing.goes_last,
            queueing=lambda: self._while_paced(platform, work),
        )
        # The claim is made only once the turn has come, so that few are held, and is kept until all is recorded.
        async with AsyncExitStack() as claimed:
            async with waiting as turn:
                if not await claimed.enter_async_context(self._database.claim(f"board {work.stored.id}")):
                    raise GaveWay
                if turn.waited or await self._has_changed(work.stored):
                    work = await self._still_wanted(work)
                message = await self._draw(platform, work, turn)
            with suppress(StorageError):
                if (
                    work.drawing.ends_with_edit
                    and work.stored.message
                    and await boards.jot_shown(self._database, work.stored)
                ):
                    return
            # Were this to fail, a message that has been sent would be sent again.
            await self._database.insist(lambda tx: self._shown(tx, work, message), [work.stored.id])

    async def _has_changed(self, stored: StoredMessage) -> bool:
        """Whether any worker has drawn or changed it since it was read."""
        workers = self._database.coordinator
        return workers is not None and await boards.has_changed(workers, stored)

    @asynccontextmanager
    async def _while_paced(self, platform: Platform, work: _Work) -> AsyncIterator[None]:
        """Leave the queue if a change finds that the message needs no turn any more: a press has brought its token."""

        def reconsider() -> None:
            if not platform.pace(work.target) and not waiting.expired():
                waiting.reschedule(0)

        try:
            async with asyncio.timeout(None) as waiting:
                self._queued[work.stored.id] = reconsider
                yield
        except TimeoutError:
            raise _NeedsNoTurn from None
        finally:
            del self._queued[work.stored.id]

    async def _still_wanted(self, work: _Work) -> _Work:
        """The newest work, unless another worker has done it, its chat has moved, or there is nothing left to send."""
        newest = await self._newest(work.stored.id)
        if newest is None or newest.target.place.channel != work.target.place.channel or newest.drawing.screen is None:
            raise GaveWay
        return newest

    async def _draw(self, platform: Platform, work: _Work, turn: Turn) -> str:
        make, effort = work.drawing.screen, work.drawing.effort
        assert make is not None
        threads = self._films if effort is Effort.FILM else None
        screen = make() if effort is Effort.LIGHT else await asyncio.get_running_loop().run_in_executor(threads, make)
        screen = buttons.mark(screen)
        try:
            return await self._put(platform, work, screen, turn)
        except (Unreachable, PictureRefused):
            if not (work.drawing.picture_is_optional and screen.picture):
                raise
            # Many groups forbid pictures, and the words are worth having without.
            return await self._put(platform, work, replace(screen, picture=None), turn)

    async def _put(self, platform: Platform, work: _Work, screen: Screen, turn: Turn) -> str:
        """A write needs a longer turn than it took if its token was lost while it was being drawn."""
        await self.budgets.confirm(turn)
        if platform.pace(work.target) > turn.pace:
            raise GaveWay
        if work.stored.message is None:
            return await platform.post(work.target, screen)
        await platform.edit(work.target, screen)
        return work.stored.message

    def _shown(self, tx: Transaction, work: _Work, message: str | None = None) -> None:
        """Record a drawing. If the chat has moved meanwhile, the id of a new post belongs to the old one."""
        stored = work.stored
        if message and stored.message is None and people.find_chat(tx, stored.chat.platform, stored.chat.address):
            if isinstance(stored, Board | Notice):
                matches.lock(tx, stored.match_id)  # Before the row, as a press takes them.
            boards.update(tx, stored, message=message, cause=None)
        if work.drawing.once_shown:
            work.drawing.once_shown(tx)
        self._owners[stored.purpose].delivered(tx, stored)
        boards.update(tx, stored, shown=stored.revision)
