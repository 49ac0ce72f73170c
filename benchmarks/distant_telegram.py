"""Just enough of Telegram for a `Crowd`, behind a slow network.

The tests' stand-in checks every label of every message, which would take too much of the processors that it shares with
the bot. This one sends the same bytes, keyboards included, and checks only the limit of one write a second in a chat.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import count, islice
from typing import Any, Self
from urllib.parse import parse_qsl

import aiohttp
from aiohttp import web
from msgspec import Raw, json

from benchmarks.load import ONE_WAY, Board

Json = dict[str, Any]

ME: Json = {"id": 5_000_000_000, "is_bot": True, "first_name": "Tabletap", "username": "tabletap_bot"}
_FIELDS = json.Decoder(dict[str, Raw])
_ROWS = json.Decoder(dict[str, list[list[Raw]]])


class DistantTelegram:
    """Open it with `async with`. It serves polls, or posts to a webhook once one is set."""

    def __init__(self) -> None:
        self.on_draw: Callable[[Board], None] = lambda board: None
        self.violations: list[str] = []
        self.listening = asyncio.Event()
        """Set once a bot has polled, or set its webhook."""
        self.balancer: list[str] = []
        """Addresses that take turns at the webhook's updates, in place of its own."""
        self._boards: dict[int, Board] = {}
        self._written: dict[int, float] = {}
        self._ids = count(ME["id"] + 1)
        self._pending: deque[tuple[Json, Board]] = deque()
        self._arrived = asyncio.Event()
        self._webhook: Json = {"url": ""}
        self._posts: asyncio.Queue[tuple[Json, Board]] = asyncio.Queue()
        self._posters: list[asyncio.Task[None]] = []

    async def __aenter__(self) -> Self:
        self._session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        server = web.Server(self._handle, access_log=None, handler_cancellation=True)
        self._runner = web.ServerRunner(server, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.settings = {
            "TELEGRAM_TOKEN": f"{ME['id']}:stand-in-token-{'x' * 20}",
            "TELEGRAM_API_URL": f"http://127.0.0.1:{self._runner.addresses[0][1]}",
        }
        return self

    async def __aexit__(self, *_: object) -> None:
        for poster in self._posters:
            poster.cancel()
        await self._session.close()
        await self._runner.cleanup()

    def forget_bot(self) -> None:
        """Drop the updates that a stopped bot has left. The boards stay."""
        self._pending.clear()
        self.listening.clear()

    # What people do

    def begin_game(self) -> Board:
        board = Board(next(self._ids))
        self._boards[board.chat] = board
        text = {"text": "/bandera 8", "entities": [{"type": "bot_command", "offset": 0, "length": 8}]}
        self._send_update({"message": _message(board, 1, _person(board)) | text}, board)
        return board

    def tap(self, board: Board, cell: int) -> None:
        row = _ROWS.decode(board.message["reply_markup"])["inline_keyboard"][cell // 8]
        query = {"id": str(next(self._ids)), "from": _person(board), "chat_instance": str(board.chat)}
        query |= {"message": board.message, "data": json.decode(row[cell % 8])["callback_data"]}
        self._send_update({"callback_query": query}, board)

    def _send_update(self, update: Json, board: Board) -> None:
        update["update_id"] = next(self._ids)
        if self._posters:
            self._posts.put_nowait((update, board))
        else:
            self._pending.append((update, board))
            self._arrived.set()

    async def _post_updates(self) -> None:
        """One of the webhook's connections."""
        headers = {"X-Telegram-Bot-Api-Secret-Token": self._webhook["secret_token"], "Content-Type": "application/json"}
        for number in count():
            update, board = await self._posts.get()
            address = self.balancer[number % len(self.balancer)] if self.balancer else self._webhook["url"]
            await asyncio.sleep(ONE_WAY)
            board.reached_bot = time.perf_counter()
            try:
                async with self._session.post(address, data=json.encode(update), headers=headers) as response:
                    response.raise_for_status()
            except aiohttp.ClientError:
                self._posts.put_nowait((update, board))
            await asyncio.sleep(ONE_WAY)

    # What the bot calls

    async def _handle(self, request: web.BaseRequest) -> web.Response:
        fields = _fields(await request.read(), request.content_type)
        method = request.path.rpartition("/")[2]
        result: object = True
        if method == "getUpdates":
            return await self._poll(fields)
        if method in ("sendMessage", "editMessageText"):
            result = self._write(fields)
        elif method == "getMe":
            result = ME
        elif method == "getMyCommands":
            result = []
        elif method == "getWebhookInfo":
            result = self._webhook | {"pending_update_count": len(self._pending) + self._posts.qsize()}
        elif method == "setWebhook":
            self._webhook = {name: json.decode(value) for name, value in fields.items()}
            connections = range(len(self._posters), self._webhook["max_connections"])
            self._posters += [asyncio.create_task(self._post_updates()) for _ in connections]
            self.listening.set()
        elif method == "answerCallbackQuery" and "text" in fields:
            self.violations.append(f"A tap was refused: {json.decode(fields['text'])}")
        await asyncio.sleep(2 * ONE_WAY)
        return _reply(result)

    async def _poll(self, fields: dict[str, Raw]) -> web.Response:
        asked = {name: json.decode(value) for name, value in fields.items()}
        await asyncio.sleep(ONE_WAY)
        self.listening.set()
        while self._pending and self._pending[0][0]["update_id"] < asked.get("offset", 0):
            self._pending.popleft()
        if not self._pending:
            self._arrived.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._arrived.wait(), asked.get("timeout", 0))
        batch = list(islice(self._pending, asked.get("limit", 100)))
        reply = _reply([update for update, _board in batch])
        await asyncio.sleep(ONE_WAY)
        for _update, board in batch:
            board.reached_bot = time.perf_counter()
        return reply

    def _write(self, fields: dict[str, Raw]) -> Json:
        board = self._boards[json.decode(fields["chat_id"])]
        board.left_bot = time.perf_counter()
        if board.left_bot - self._written.get(board.chat, float("-inf")) < 1:
            self.violations.append("A chat was written to twice in a second. A stock bot needs more --chats for that.")
        self._written[board.chat] = board.left_bot
        board.message = _message(board, 2, ME) | {name: fields[name] for name in ("text", "reply_markup")}
        asyncio.get_running_loop().call_later(ONE_WAY, self.on_draw, board)
        return dict(board.message)


def _fields(body: bytes, content_type: str) -> dict[str, Raw]:
    """A call's parameters, each still as JSON. The stock bot sends a form, in which only texts are not JSON."""
    if content_type == "application/json":
        return _FIELDS.decode(body)
    return {name: Raw(json.encode(value) if name == "text" else value) for name, value in parse_qsl(body.decode())}


def _reply(result: object) -> web.Response:
    return web.Response(body=json.encode({"ok": True, "result": result}), content_type="application/json")


def _person(board: Board) -> Json:
    return {"id": board.chat, "is_bot": False, "first_name": "Fox", "language_code": "en"}


def _message(board: Board, number: int, author: Json) -> Json:
    chat = {"id": board.chat, "type": "private", "first_name": "Fox"}
    return {"message_id": number, "from": author, "chat": chat, "date": int(time.time())}
