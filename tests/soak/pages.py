"""A player's page on the web board, over a real socket. It comes back with its session when the bot has gone."""

import asyncio
import json
from contextlib import suppress
from itertools import count

import aiohttp

from bot.screens.buttons import decode
from tests.soak.choices import plan_of
from tests.soak.presses import Press

IDLE_SECONDS = 6
"""Real seconds without a move, after which the player goes back to the chat."""
_numbers = count()


class Page:
    def __init__(self, crowd, person, match_id):
        self._crowd, self._person, self._match_id = crowd, person, match_id
        self._view = self._unanswered = None

    async def play(self, hello):
        """Until the game is over, or there is something to do that is left to the chat."""
        self._hello, crowd = hello, self._crowd
        crowd.witness.on_the_web.add((self._match_id, self._person))
        with suppress(TimeoutError):
            async with asyncio.timeout(IDLE_SECONDS) as self._idle:
                while self._hello and self._person.left_at is None:
                    with suppress(aiohttp.ClientError, ConnectionError):
                        async with crowd.http.ws_connect(crowd.rng.choice(crowd.web_addresses)) as socket:
                            await self._converse(socket)
                    await asyncio.sleep(0.2)

    async def _converse(self, socket):
        witness = self._crowd.witness
        await socket.send_json({"type": "hello", **self._hello})
        async for frame in socket:
            match json.loads(frame.data) if frame.type is aiohttp.WSMsgType.TEXT else None:
                case {"type": "welcome", "session": token}:
                    witness.counts["web sockets"] += 1
                    self._hello = {"session": token}
                    if self._unanswered:
                        await socket.send_json(self._unanswered[1])
                    continue
                case {"type": "view"} as view:
                    witness.framed(self, self._person, view)
                    self._view = view
                case {"type": "answer", "text": text} if self._unanswered:
                    press, self._unanswered = self._unanswered[0], None
                    press.acknowledged_at, press.told = self._person.platform.now(), text
                    witness.told(self._person, press)
                    if text:
                        await asyncio.sleep(0.2)
                case _:
                    self._hello = None
            if self._hello is None or self._is_done():
                self._hello = None
                return
            if not self._unanswered and (data := self._choose()):
                await self._press(socket, data)

    def _is_done(self):
        view, plan = self._view, plan_of(self._match_id)
        if view["match"] != self._match_id or view["over"] or view["panel"] or self._person.left_at is not None:
            return True
        return view["version"] >= plan.resigned_at or (view["game"] == "bandera" and view["version"] > 8)

    def _choose(self):
        view, rng = self._view, self._crowd.rng
        if view["version"] >= plan_of(self._match_id).slept_at and any(each["clock"] for each in view["players"]):
            return None
        grid = next((grid for grid in view["grids"] if grid["play"]), None)
        if grid and view["setup"]:
            return grid["play"]["move"].replace("end {}", "ready")
        if grid and (legal := grid["play"]["legal"]) != []:
            row, column = divmod(rng.choice(legal or range(grid["size"] ** 2)), grid["size"])
            return grid["play"]["move"].format(f"{chr(ord('a') + column)}{row + 1}")
        return None

    async def _press(self, socket, data):
        person, action = self._person, decode(data)
        frame = {"type": "press", "id": f"press-{next(_numbers):04}", "data": data}
        origin = f"{person.platform.name}:web:{action.board_id}:{frame['id']}"
        self._unanswered = Press("web", origin, str(person.user.id), action, person.platform.now()), frame
        self._crowd.presses.all.append(self._unanswered[0])
        self._crowd.witness.counts["presses on the web"] += 1
        self._idle.reschedule(asyncio.get_running_loop().time() + IDLE_SECONDS)
        await asyncio.sleep(0.05)
        await socket.send_json(frame)
