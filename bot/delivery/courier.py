"""Draws boards and sends pages, outside any transaction.

Each board has one writer. A board that is behind gets the newest screen, and the versions in between are skipped. The
database knows which boards are behind, so a crash at any point heals at the next start.
"""

import asyncio
import logging
from collections import Counter
from dataclasses import replace

from bot.clock import Clock, backoff
from bot.delivery import ledger
from bot.delivery.budget import Budgets, GaveWay
from bot.delivery.platform import ChatMoved, DeliveryError, MessageGone, Platform, Target, TryLater, Unreachable
from bot.screens import board as board_screens
from bot.screens.scene import Scene
from bot.screens.screen import Screen
from bot.storage import boards
from bot.storage.database import Database, StorageError, Transaction
from bot.storage.models import BoardState, Style
from bot.tasks import Tasks

logger = logging.getLogger(__name__)

QUICK_REPLY_SECONDS = 0.25
"""How long a drawing waits for the computer, so that a quick reply goes out in the same edit as the player's move."""
GIVING_WAY_SECONDS = 1.0
"""How often a watched game looks whether people's games have left it room."""
PAGE_ATTEMPTS = 3
MOST_PAGES_WAITING = 5
"""In one chat. Any more are dropped, or a flood of commands would hold up its boards for minutes."""


class Courier:
    def __init__(self, database: Database, clock: Clock, tasks: Tasks) -> None:
        self.budgets = Budgets(clock)
        self._database = database
        self._clock = clock
        self._tasks = tasks
        self._platforms: dict[str, Platform] = {}
        self._writers: dict[int, asyncio.Event] = {}
        self._pages_waiting: Counter[tuple[str, str]] = Counter()
        database.listeners.append(self._committed)

    @property
    def behind(self) -> int:
        """How many boards are waiting to be drawn."""
        return len(self._writers)

    async def attach(self, platform: Platform) -> None:
        """Start drawing on a platform that has come up, beginning with the boards that are behind."""
        self._platforms[platform.name] = platform
        for board_id in await self._database.run(boards.behind):
            self._wake(board_id)

    def send_page(self, target: Target, screen: Screen, *, in_place: bool = False) -> None:
        """Post a message that is not stored, or put it in the place of `target.message`."""
        chat = target.place.platform, target.place.chat
        paced = self._platforms[target.place.platform].pace(target)
        if not paced or self._pages_waiting[chat] < MOST_PAGES_WAITING:
            self._pages_waiting[chat] += 1
            task = self._tasks.spawn(self._send_page(target, screen, in_place))
            task.add_done_callback(lambda _: self._page_done(chat))

    def _page_done(self, chat: tuple[str, str]) -> None:
        self._pages_waiting[chat] -= 1
        if not self._pages_waiting[chat]:
            del self._pages_waiting[chat]

    async def _send_page(self, target: Target, screen: Screen, in_place: bool) -> None:
        platform = self._platforms[target.place.platform]
        for attempt in range(1, PAGE_ATTEMPTS + 1):
            try:
                async with self.budgets.turn(target.place, platform.pace(target)):
                    await (platform.edit if in_place else platform.post)(target, screen)
                return
            except TryLater as error:
                await self._clock.sleep(error.seconds or backoff(attempt))
            except MessageGone:
                in_place, target = False, replace(target, message=None)
            except DeliveryError as error:
                logger.info("A page was not delivered on %s: %s", platform.name, error)
                return

    def _committed(self, tx: Transaction) -> None:
        for board_id in tx.boards_behind:
            self._wake(board_id)

    def _wake(self, board_id: int) -> None:
        if board_id not in self._writers:
            self._writers[board_id] = asyncio.Event()
            self._tasks.spawn(self._write(board_id))
        self._writers[board_id].set()

    async def _write(self, board_id: int) -> None:
        woken, failures = self._writers[board_id], 0
        try:
            while woken.is_set():
                try:
                    await self._catch_up(board_id)
                    failures = 0
                except (TryLater, StorageError) as error:
                    failures += 1
                    logger.warning("Board %d will be drawn later: %s", board_id, error)
                    await self._clock.sleep(getattr(error, "seconds", None) or backoff(failures))
                    woken.set()
        finally:
            del self._writers[board_id]

    async def _newest(self, board_id: int) -> Scene | None:
        self._writers[board_id].clear()
        return await self._database.run(ledger.outstanding, board_id, self._platforms)

    async def _with_quick_reply(self, board_id: int) -> Scene | None:
        deadline = asyncio.get_running_loop().time() + QUICK_REPLY_SECONDS
        while (scene := await self._newest(board_id)) and scene.match.computer_due and not scene.match.watched:
            try:
                async with asyncio.timeout_at(deadline):
                    await self._writers[board_id].wait()
            except TimeoutError:
                break
        return scene

    async def _catch_up(self, board_id: int) -> None:
        scene = await self._with_quick_reply(board_id)
        while scene and _gives_way(scene) and self.budgets.in_use(scene.board.place):
            await self._clock.sleep(GIVING_WAY_SECONDS)
            scene = await self._newest(board_id)
        if scene is None:
            return
        board = scene.board
        try:
            await self._deliver(scene)
        except GaveWay:
            self._writers[board_id].set()
        except MessageGone:
            await self._database.run(ledger.message_gone, board)
            self._writers[board_id].set()
        except ChatMoved as moved:
            await self._database.run(ledger.chat_moved, board.place, moved.address)
            self._writers[board_id].set()
        except Unreachable as error:
            logger.info("Board %d is out of reach: %s", board_id, error)
            await self._database.run(ledger.unreachable, board)
        except TryLater:
            raise
        except DeliveryError as error:
            logger.error("Board %d was refused: %s", board_id, error)
            await self._database.run(ledger.shown, board)

    async def _deliver(self, scene: Scene) -> None:
        board = scene.board
        platform = self._platforms[board.chat.platform]
        if board.message is None and board.state is BoardState.RETIRED:
            await self._database.run(ledger.shown, board)
            return
        pace, for_people = platform.pace(_target(scene)), not scene.match.watched
        async with self.budgets.turn(board.place, pace, for_people=for_people, gives_way=_gives_way(scene)) as waited:
            if waited:
                scene = await self._newest(board.id) or scene
            message = await self._draw(platform, scene)
        if scene.board.notice:
            await self._notify(platform, scene, Target(scene.board.place, message))
        await self._database.run(ledger.shown, scene.board)

    async def _draw(self, platform: Platform, scene: Scene) -> str:
        slow = scene.board.chat.style is Style.PICTURE
        screen = await asyncio.to_thread(board_screens.draw, scene) if slow else board_screens.draw(scene)
        if scene.board.message:
            await platform.edit(_target(scene), screen)
            return scene.board.message
        message = await platform.post(_target(scene), screen)
        await self._database.run(ledger.posted, scene.board, message)
        return message

    async def _notify(self, platform: Platform, scene: Scene, target: Target) -> None:
        if notice := board_screens.notice(scene):
            async with self.budgets.turn(target.place, platform.pace(target)):
                await platform.post(target, notice)
        await self._database.run(ledger.noticed, scene.board, delivered=notice is not None)


def _gives_way(scene: Scene) -> bool:
    return scene.match.plays_itself and scene.board.message is not None


def _target(scene: Scene) -> Target:
    board = scene.board
    viewer = scene.match.seats[board.seat].player if scene.fleeting and board.seat is not None else None
    return Target(board.place, board.message, board.cause, viewer.user_id if viewer else None)
