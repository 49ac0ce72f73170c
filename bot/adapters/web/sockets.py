"""The web board's sockets. Each gets its board's whole view after every change, and sends presses and questions."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from typing import Annotated, Literal

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from bot.adapters.web import credentials, views, wording
from bot.adapters.web.credentials import Hello, Session
from bot.adapters.web.grids import Json
from bot.adapters.web.questions import Questions
from bot.adapters.web.study import Question
from bot.clock import Clock
from bot.commands.dispatcher import Bucket, Dispatcher
from bot.commands.quotas import Rate
from bot.commands.requests import WebPress
from bot.commands.web import SESSION_ENDED
from bot.delivery.board_updates import note_shown
from bot.engines.analyst import Analyst
from bot.errors import Refusal
from bot.i18n import _, language_of, say
from bot.storage import boards, matches
from bot.storage.database import Database, StorageError

LARGEST_FRAME = 4096
FRAMES = Rate(a_second=20, at_once=40)
SOCKETS_A_PERSON, SOCKETS_IN_ALL = 8, 2000
"""On one worker. A person's next ends their oldest, which may be one whose network has gone."""
STRANGERS = 200
"""Sockets that have not said hello. The next ends the oldest, so that they can never keep a player out."""
HELLO_SECONDS = READING_SECONDS = 10
PING_SECONDS = 25
RESYNC_SECONDS = 5
"""A running clock is sent again this often, since downtime may have put off its flag."""

_JSON = TypeAdapter(Json)
"""Several times as fast as the `json` module on a board's cells."""
_NOT_UNDERSTOOD = _("This page sent something that I do not understand. Open the game again from the chat.")


class _Press(BaseModel):
    type: Literal["press"]
    id: str = Field(pattern=r"^[A-Za-z0-9_-]{8,32}$")
    data: str = Field(max_length=100)


_FRAME: TypeAdapter[_Press | Question] = TypeAdapter(Annotated[_Press | Question, Field(discriminator="type")])


class Sockets:
    def __init__(self, database: Database, dispatcher: Dispatcher, analyst: Analyst, clock: Clock) -> None:
        self._questions = Questions(database, analyst, clock)
        self._database = database
        self._dispatcher = dispatcher
        self._clock = clock
        self._strangers: dict[_Socket, None] = {}
        self._by_board: dict[int, list[_Socket]] = defaultdict(list)
        self._by_player: dict[int, list[_Socket]] = defaultdict(list)
        self.count = 0
        """How many have been admitted, and are still open."""
        database.workers[boards.WEB_CHANGED] = self._changed

    async def run(self) -> None:
        """Hear of the changes that other workers make, until cancelled."""
        await self._database.relay(boards.WEB_CHANGED, lambda: self._changed(*self._by_board))

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        # Compression would cost each connection more memory than all the rest.
        frames = web.WebSocketResponse(heartbeat=PING_SECONDS, max_msg_size=LARGEST_FRAME + 1, compress=False)
        await frames.prepare(request)
        socket = _Socket(request, frames)
        try:
            await self._attend(socket, await self._admit(socket))
        except* Refusal as refusals:
            refusal = refusals.exceptions[0]
            assert isinstance(refusal, Refusal)
            with suppress(ConnectionError):
                await socket.send({"type": "refused", "text": say(refusal.reason, socket.language)})
            await frames.close(code=WSCloseCode.POLICY_VIOLATION)
        except* (ConnectionError, StorageError):
            await frames.close(code=WSCloseCode.TRY_AGAIN_LATER)
        return frames

    def _changed(self, *board_ids: int) -> None:
        for board_id in board_ids:
            for socket in self._by_board.get(board_id, ()):
                socket.stale.set()

    async def _admit(self, socket: "_Socket") -> Session:
        if len(self._strangers) >= STRANGERS:
            oldest = next(iter(self._strangers))
            del self._strangers[oldest]
            oldest.drop()
        self._strangers[socket] = None
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                hello = Hello.model_validate_json(await socket.receive())
            socket.language = language_of(hello.locale)
            if self.count >= SOCKETS_IN_ALL:
                raise Refusal(_("The web board is full. Play on in the chat, or try again later."))
            return await self._database.run(credentials.admit, hello)
        except ValidationError:
            raise Refusal(_NOT_UNDERSTOOD) from None
        except matches.Erased:
            raise Refusal(SESSION_ENDED) from None
        except TimeoutError:
            raise ConnectionResetError from None
        finally:
            self._strangers.pop(socket, None)

    async def _attend(self, socket: "_Socket", session: Session) -> None:
        socket.language = language = language_of(session.user.locale)
        own = self._by_player[session.player_id]
        for old in own[: 1 - SOCKETS_A_PERSON]:
            old.displaced = True
            old.stale.set()
        lists = ((self._by_board, session.board_id), (self._by_player, session.player_id))
        for sockets, key in lists:
            sockets[key].append(socket)
        self.count += 1
        try:
            welcome: Json = {"type": "welcome", "session": session.token, "language": language}
            await socket.send(welcome | {"words": wording.of_page(language)})
            async with asyncio.TaskGroup() as group:
                group.create_task(self._keep_up_to_date(socket, session))
                await self._take_frames(socket, session, group)
        finally:
            self.count -= 1
            for sockets, key in lists:
                sockets[key].remove(socket)
                if not sockets[key]:
                    del sockets[key]

    async def _keep_up_to_date(self, socket: "_Socket", session: Session) -> None:
        while True:
            await socket.stale.wait()
            await self._draw(socket, session)

    async def _draw(self, socket: "_Socket", session: Session) -> None:
        """Send the newest view, if there may be a new one. Changes made meanwhile are merged, never queued."""
        async with socket.drawing:
            if socket.displaced:
                raise Refusal(_("You have too many boards open, so this one has been closed."))
            if not socket.stale.is_set():
                return
            socket.stale.clear()
            try:
                snapshot = await self._database.run_for([session.board_id], views.read, session.board_id)
            except matches.Erased:
                raise Refusal(SESSION_ENDED) from None
            pictured = snapshot.scene.review_data is not None
            view = await asyncio.to_thread(views.as_json, snapshot) if pictured else views.as_json(snapshot)
            await socket.send(view)
            match, seat = snapshot.scene.match, snapshot.scene.viewer
            if (clock := match.timing.clock) and seat is not None and seat in clock.unshown:
                await self._database.run_for([session.board_id], note_shown, match, (seat,))
            if socket.resync:
                socket.resync.cancel()
            if match.timing.running_for(match.due):
                socket.resync = asyncio.get_running_loop().call_later(RESYNC_SECONDS, socket.stale.set)

    async def _take_frames(self, socket: "_Socket", session: Session, group: asyncio.TaskGroup) -> None:
        allowance = Bucket(FRAMES, self._clock)
        while True:
            text = await socket.receive()
            if not allowance.take():
                raise Refusal(_("This page sent too much, too fast. Open the game again from the chat."))
            try:
                frame = _FRAME.validate_json(text)
            except ValidationError:
                raise Refusal(_NOT_UNDERSTOOD) from None
            if self._dispatcher.closed:
                raise ConnectionResetError  # The page keeps the press for the next process.
            if isinstance(frame, Question):
                group.create_task(self._questions.answer(session, frame, socket.send))
                continue
            origin, (board_id, _token, _player, user, place) = f"web:{session.board_id}:{frame.id}", session
            press = WebPress(origin=origin, user=user, place=place, data=frame.data, board_id=board_id)
            answer = await self._dispatcher.handle_from_web(press)
            await self._draw(socket, session)
            file = {"file": {"name": answer.file.name, "text": answer.file.content.decode()}} if answer.file else {}
            await socket.send({"type": "answer", "id": frame.id, "text": answer.text, "alert": answer.alert, **file})


class _Socket:
    def __init__(self, request: web.Request, frames: web.WebSocketResponse) -> None:
        self.language = language_of(None)
        self.stale = asyncio.Event()
        self.stale.set()
        self.drawing = asyncio.Lock()
        self.displaced = False
        self.resync: asyncio.TimerHandle | None = None
        self._transport = request.transport
        self._frames = frames

    async def receive(self) -> str:
        frame = await self._frames.receive()
        if frame.type is WSMsgType.BINARY:
            raise Refusal(_NOT_UNDERSTOOD)
        if frame.type is not WSMsgType.TEXT:
            raise ConnectionResetError
        return str(frame.data)

    async def send(self, frame: Json) -> None:
        """A reader that leaves the buffers full for too long is dropped."""
        try:
            async with asyncio.timeout(READING_SECONDS):
                await self._frames.send_frame(_JSON.dump_json(frame), WSMsgType.TEXT)
        except TimeoutError:
            self.drop()
            raise ConnectionResetError from None

    def drop(self) -> None:
        if self._transport:
            self._transport.abort()
