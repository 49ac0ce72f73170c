"""Draws boards, outside any transaction.

Each board has one writer. A board that is behind gets the newest screen, and the versions in between are skipped. The
database knows which boards are behind, so a crash at any point heals at the next start, or at another worker's sweep.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from itertools import count

from bot.clock import Clock, backoff
from bot.delivery import ledger
from bot.delivery.budget import Budgets, GaveWay, Turn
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
from bot.referee.engines import background_threads
from bot.screens import board as board_screens
from bot.screens import spots
from bot.screens.scene import Scene
from bot.screens.screen import Screen
from bot.storage import boards
from bot.storage.database import Database, StorageError, Transaction
from bot.storage.models import Board, BoardState, Purpose, Style
from bot.tasks import Tasks

logger = logging.getLogger(__name__)

QUICK_REPLY_SECONDS = 0.25
"""How long a drawing waits for the computer, so that a quick reply goes out in the same edit as the player's move."""
GIVING_WAY_SECONDS = 1.0
"""How often a watched game looks whether people's games have left it room."""
OTHER_WORKER_SECONDS = 0.1
"""How often a writer looks whether another worker has finished with its board."""


class Courier:
    def __init__(self, database: Database, clock: Clock, tasks: Tasks) -> None:
        self.budgets = Budgets(clock, database if database.shared else None)
        self.pages = Pages(self.budgets, clock, tasks)
        self._database = database
        self._clock = clock
        self._tasks = tasks
        self._platforms: dict[str, Platform] = {}
        self._writers: dict[int, asyncio.Event] = {}
        self._films = background_threads(1)
        database.listeners.append(self._committed)

    @property
    def behind(self) -> int:
        """How many boards are waiting to be drawn."""
        return len(self._writers)

    async def attach(self, platform: Platform) -> None:
        """Start drawing on a platform that has come up, beginning with the boards that are behind."""
        await self._record(lambda tx: boards.belong_to_bot(tx, platform.name, platform.identity))
        self._platforms[platform.name] = platform
        for board_id, _shown in await self._database.run(boards.behind):
            self._wake(board_id)

    def take_up(self, board_id: int) -> None:
        if board_id not in self._writers:
            self._wake(board_id)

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
            await self._clock.sleep(OTHER_WORKER_SECONDS)
            self._writers[board_id].set()
        except MessageGone:
            await self._database.run(ledger.message_gone, board)
            self._writers[board_id].set()
        except ThreadGone:
            await self._database.run(ledger.thread_gone if board.thread else ledger.unreachable, board)
            self._writers[board_id].set()
        except PictureRefused:
            pictured = board.chat.style is Style.PICTURE
            await self._database.run(ledger.pictures_refused if pictured else ledger.unreachable, board)
            self._writers[board_id].set()
        except ChatMoved as moved:
            await self._database.run(ledger.chat_moved, board.place, moved.address)
            self._writers[board_id].set()
        except Unreachable as error:
            logger.info("Board %d is out of reach: %s", board_id, error)
            await self._database.run(ledger.unreachable, board)
            self._writers[board_id].set()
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
        if _is_closed_menu(board):
            if board.message:
                # A platform may no longer let it be deleted. Its buttons then go on working.
                with suppress(DeliveryError):
                    await platform.delete(_target(scene))
            await self._record(lambda tx: ledger.deleted(tx, board))
            return
        pace, for_people = platform.pace(_target(scene)), not scene.match.watched
        waiting = self.budgets.turn(board.place, pace, for_people=for_people, gives_way=_gives_way(scene))
        # The claim is made only once the turn has come, so that few are held, and is kept until all is recorded.
        async with AsyncExitStack() as claimed:
            async with waiting as turn:
                if not await claimed.enter_async_context(self._database.claim(f"board {board.id}")):
                    raise GaveWay
                if turn.waited or self._database.shared:
                    scene = await self._still_wanted(board)
                message = await self._draw(platform, scene, turn)
            if scene.board.message is None:
                await self._record(lambda tx: ledger.posted(tx, scene.board, message))
            if scene.board.notice:
                await self._notify(platform, scene, Target(scene.board.place, message))
            await self._record(lambda tx: ledger.shown(tx, scene.board))

    async def _still_wanted(self, board: Board) -> Scene:
        """The newest scene, unless another worker has drawn it, its chat has moved, or it is to be deleted."""
        scene = await self._newest(board.id)
        if scene is None or scene.board.place.chat != board.place.chat or _is_closed_menu(scene.board):
            raise GaveWay
        return scene

    async def _draw(self, platform: Platform, scene: Scene, turn: Turn) -> str:
        if scene.board.purpose is Purpose.REPLAY:
            screen = await asyncio.get_running_loop().run_in_executor(self._films, board_screens.draw, scene)
        elif scene.study or scene.board.chat.style is Style.PICTURE:
            screen = await asyncio.to_thread(board_screens.draw, scene)
        else:
            screen = board_screens.draw(scene)
        screen = spots.mark(screen)
        try:
            return await self._put(platform, scene, screen, turn)
        except (Unreachable, PictureRefused):
            if not (scene.study and screen.picture):
                raise
            # Many groups forbid pictures, and the words are worth having without.
            return await self._put(platform, scene, replace(screen, picture=None), turn)

    async def _put(self, platform: Platform, scene: Scene, screen: Screen, turn: Turn) -> str:
        """A write needs a longer turn than it took if its token was lost while it was being drawn."""
        await self.budgets.confirm(turn)
        if platform.pace(_target(scene)) > turn.pace:
            raise GaveWay
        if scene.board.message is None:
            return await platform.post(_target(scene), screen)
        await platform.edit(_target(scene), screen)
        return scene.board.message

    async def _notify(self, platform: Platform, scene: Scene, target: Target) -> None:
        """Nothing can be posted beside an inline message, and there the board itself is the reminder."""
        message = None
        if (notice := board_screens.notice(scene)) and not target.place.inline:
            async with self.budgets.turn(target.place, platform.pace(target)):
                message = await platform.post(target, spots.mark(notice))
        await self._record(lambda tx: ledger.noticed(tx, scene.board, message, delivered=notice is not None))

    async def _record(self, work: Callable[[Transaction], None]) -> None:
        """Wait for the database rather than fail, or a message that has been sent would be sent again."""
        for failures in count(1):
            try:
                await self._database.run(work)
                return
            except StorageError:
                await self._clock.sleep(backoff(failures))


def _is_closed_menu(board: Board) -> bool:
    return board.purpose is Purpose.MENU and board.menu is None


def _gives_way(scene: Scene) -> bool:
    return scene.match.plays_itself and scene.board.message is not None


def _target(scene: Scene) -> Target:
    board = scene.board
    viewer = scene.match.seats[board.seat].player if scene.fleeting and board.seat is not None else None
    return Target(board.place, board.message, board.cause, viewer.user_id if viewer else None)
