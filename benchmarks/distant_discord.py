"""The tests' Discord, for a `Crowd` and behind a slow network.

Its gateway, login and events are the tests' own. Boards are only stored and echoed: checking every label would take too
much of the processors that it shares with the bot.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from typing import Any, Self

from aiohttp import web
from msgspec import Raw, json

from benchmarks.load import ONE_WAY, Board
from tests.standins import discord
from tests.standins.limits import BUTTON

Json = dict[str, Any]

TAPS_AT_ONCE = 256
REST_SECONDS = 0.6
"""A tap that follows its chat's last board any sooner might be taken for half of a double tap."""


class DistantDiscord(discord.DiscordStandIn):  # type: ignore[misc]
    """Open it with `async with`. Discord wants an answer in three seconds, so only `at_once` taps are out at a time."""

    on_draw: Callable[[Board], None]
    violations: list[str]

    def __init__(self) -> None:
        super().__init__(time.perf_counter)
        self.at_once = TAPS_AT_ONCE
        self.listening = asyncio.Event()
        """Set once a bot is on the gateway."""
        self._waiting: deque[tuple[Board, Json]] = deque()
        self._out: dict[str, Board] = {}
        """By token, the boards that have yet to be drawn."""
        self._on_their_way: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._on_their_way:
            task.cancel()
        await self.stop()

    def _notify(self) -> None:
        if not self.listening.is_set() and self._listening():
            self.listening.set()

    # What people do

    def begin_game(self) -> Board:
        board = Board(self.private(self.user("Fox")).id)
        size = {"name": "size", "type": discord.OPTION_TYPES[int], "value": 8}
        self._interact_soon(board, {"id": str(self.me.id), "type": discord.SLASH, "name": "bandera", "options": [size]})
        return board

    def tap(self, board: Board, cell: int) -> None:
        """Only some cells have a button, so the count goes round those."""
        parts = json.decode(board.message["components"])
        cells = [each["custom_id"] for part in parts for each in part.get("components", ())]
        cells = [data for data in cells if ".m." in data]
        self._interact_soon(board, {"component_type": BUTTON, "custom_id": cells[cell % len(cells)]})

    def _interact_soon(self, board: Board, data: Json) -> None:
        self._waiting.append((board, data))
        self._send_those_due()

    def _send_those_due(self) -> None:
        while self._waiting and len(self._out) < self.at_once:
            board, data = self._waiting.popleft()
            chat = self._chats[board.chat]
            event = self._event_json(chat.user, chat, data, None)
            if board.message:
                event |= {"type": discord.PRESS, "message": board.message}
            self._out[event["token"]] = board
            self._on_their_way.add(task := asyncio.create_task(self._send(event, board)))
            task.add_done_callback(self._on_their_way.discard)

    async def _send(self, event: Json, board: Board) -> None:
        await asyncio.sleep(max(0, board.drawn + REST_SECONDS - self.now()) + ONE_WAY)
        packet = {"op": discord.DISPATCH, "t": "INTERACTION_CREATE", "s": next(self._sequence), "d": event}
        board.reached_bot = self.now()
        await self._sessions[0][0].send_frame(json.encode(packet), web.WSMsgType.TEXT)

    # What the bot calls

    async def _serve(self, request: web.Request) -> Any:
        route = request.path.removeprefix("/api/v10/").split("/")
        if route[0] not in ("interactions", "webhooks", "channels"):
            return await super()._serve(request)
        body, reply = json.decode(await request.read() or b"{}"), None
        match request.method, *route:
            case "POST", "interactions", interaction, token, "callback":
                answer = self._answer(interaction, token, body["type"], body.get("data"))
                reply = answer if "with_response" in request.query else None
            case _, "webhooks", _, token, *rest if token in self._out:
                # A slow command's placeholder is filled and deleted before its board is posted.
                placeholder = rest and not self._out[token].message
                reply = {"id": str(next(self._ids))} if placeholder else self._keep_drawing(token, body)
            case _:
                self.violations.append(f"No tap called for {request.method} {request.path}.")
        await asyncio.sleep(2 * ONE_WAY)
        if reply is None:
            return web.Response(status=204)
        return web.Response(body=json.encode(reply), content_type="application/json")

    def _answer(self, interaction: str, token: str, kind: int, data: Json) -> Json:
        board = self._out[token]
        if self.now() - board.reached_bot + 2 * ONE_WAY > self.response_seconds:
            self.violations.append("A tap was not answered within three seconds.")
        about = {"id": interaction, "type": discord.PRESS if board.message else discord.COMMAND}
        if kind not in (discord.REPLY, discord.UPDATE):
            return {"interaction": about, "resource": {"type": kind}}
        message = self._keep_drawing(token, data)
        about["response_message_id"] = message["id"]
        return {"interaction": about, "resource": {"type": kind, "message": message}}

    def _keep_drawing(self, token: str, body: Json) -> Json:
        board = self._out[token]
        board.left_bot = self.now()
        blank = board.message or self._message_json(discord.DiscordMessage(next(self._ids), self._chats[board.chat]))
        message: Json = blank | {"flags": body["flags"], "components": Raw(json.encode(body["components"]))}
        board.message = message
        asyncio.get_running_loop().call_later(ONE_WAY, self._arrive, token)
        return message

    def _arrive(self, token: str) -> None:
        self.on_draw(self._out.pop(token))
        self._send_those_due()
