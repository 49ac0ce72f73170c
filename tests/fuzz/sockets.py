"""The target for the web board's socket, over a real connection.

An input's first byte picks how the page says hello, and each line of the rest is a frame. Most damage leaves no
valid JSON, so there are two short forms too: a press's data alone, and `?` with a question's step and moves.
"""

import hmac
import json
import re
from contextlib import contextmanager
from itertools import count
from unittest.mock import patch
from urllib.parse import parse_qsl, urlencode

from aiohttp import ClientSession, WSCloseCode, WSMsgType

from bot.adapters.web.sockets import LARGEST_FRAME
from tests.fuzz.bot import TOKEN
from tests.fuzz.chats import OWN_IDS, WORDS, with_ids, without_ids
from tests.fuzz.platform import FOX
from tests.fuzz.target import Target, text_of

OWN_HELLO, SIGNED, FIRST_SESSION = range(3)
"""The first line is the hello, or launch data to sign as Telegram would. Or else one of Fox's sessions is resumed."""
MOST_FRAMES = 4
_LAST_FRAMES = ("answer", "ranking", "refused")
_numbers = count()
_STUDIES = ["?0", "?3,f6,g5", "?8,c5", "?2,h10,j9,a1"]


@contextmanager
def frames(bot):
    pages = _Pages(bot)
    with patch("bot.engines.analyst.SECONDS", 0.001):
        yield Target(pages.feed, pages.seeds(), LARGEST_FRAME + 200, WORDS)


class _Pages:
    def __init__(self, bot):
        self._bot, self._secrets = bot, bot.web_secrets
        self._view = ""

    def feed(self, data):
        return self._bot.attempt(self._talk(data))

    def seeds(self):
        user = json.dumps({"id": int(FOX.id), "first_name": "Fox", "username": "fox", "language_code": "en"})
        seeds = [
            b'\0{"type":"hello","session":"SESSION","locale":"pt-BR"}',
            b'\0{"link":"LINK","telegram":"user=1&hash=ab","open":"1-ab"}',
            f"\1user={user}&auth_date={self._bot.clock.now():.0f}&start_param=1".encode(),
        ]
        for number in range(FIRST_SESSION, FIRST_SESSION + len(self._secrets)):
            self.feed(bytes([number]))
            offered = re.findall(r'"(?:data|move)":"([\d/][^"]*)"', self._view)
            pressed = [each.format("c3") for each in dict.fromkeys(offered)]
            lines = [json.dumps(_press(pressed[0])), *map(without_ids, pressed[:6])]
            if '"positions"' in self._view:
                lines += [json.dumps(_question(_STUDIES[1])), *_STUDIES]
            seeds += [bytes([number]) + each.encode() for each in lines]
        return seeds

    async def _talk(self, data):
        way, lines = sum(data[:1]) % (FIRST_SESSION + len(self._secrets)), data[1:].split(b"\n")[:MOST_FRAMES]
        token, link = self._secrets[max(way - FIRST_SESSION, 0)]
        if way == OWN_HELLO:
            hello = lines.pop(0).replace(b"SESSION", token.encode()).replace(b"LINK", link.encode())
        else:
            hello = json.dumps({"telegram": _signed(lines.pop(0))} if way == SIGNED else {"session": token}).encode()
        try:
            async with ClientSession() as http, http.ws_connect(f"{self._bot.address}board/socket") as socket:
                accepted = await self._exchange(socket, hello, ("view", "refused"))
                for line in filter(None, lines):
                    accepted = accepted and await self._exchange(socket, self._frame(line), _LAST_FRAMES)
        finally:
            await self._bot.database.run(lambda tx: None)
            await self._bot.settle()
        assert set(self._bot.verdicts) <= {"done", "refused"}
        return accepted and "refused" not in self._bot.verdicts

    def _frame(self, line):
        text = text_of(line)
        if text.startswith((OWN_IDS, "/")):
            return json.dumps(_press(with_ids(text, self._view))).encode()
        return json.dumps(_question(text)).encode() if text.startswith("?") else line

    async def _exchange(self, socket, frame, until):
        """A frame that is too long, or is not UTF-8, is refused by the code that the socket is closed with."""
        await socket.send_frame(frame, WSMsgType.TEXT)
        while (heard := await socket.receive()).type is WSMsgType.TEXT:
            if (reply := json.loads(heard.data))["type"] in until:
                self._view = heard.data if reply["type"] == "view" else self._view
                assert reply["type"] != "refused" or reply["text"]
                return reply["type"] == "answer" or not reply.get("text")
        assert heard.data in (WSCloseCode.MESSAGE_TOO_BIG, WSCloseCode.INVALID_TEXT), heard
        return False


def _press(data):
    return {"type": "press", "id": f"press-{next(_numbers):04}", "data": data}


def _question(text):
    step, *tried = text.removeprefix("?").split(",")
    return {"type": "study", "id": 1, "step": int(step[:400]) if step.isdecimal() else step, "tried": tried}


def _signed(launch_data):
    fields = dict(parse_qsl(text_of(launch_data).encode(errors="replace").decode(), keep_blank_values=True))
    text = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
    key = hmac.digest(b"WebAppData", TOKEN.encode(), "sha256")
    return urlencode(fields | {"hash": hmac.new(key, text.encode(), "sha256").hexdigest()})
