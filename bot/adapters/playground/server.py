"""The playground's web server. It listens on loopback and answers only its own page."""

import asyncio
import json
import zlib
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import structs
from pydantic import Base64Bytes, BaseModel, Field, ValidationError

from bot.adapters.playground import wording
from bot.adapters.playground.adapter import ADMIN, PLAYERS, Message, PlaygroundAdapter, Visitor
from bot.commands import files
from bot.i18n import language_of
from bot.listening import LOOPBACK
from bot.screens import names
from bot.screens.screen import File, Row, Select

LARGEST_REQUEST = 32 * 1024
STATIC = Path(__file__).parent / "static"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _Seat(BaseModel):
    player: str = Field(pattern=f"^({'|'.join(PLAYERS)})$")
    chat: Literal["private", "group"]
    locale: str = Field("en", max_length=35)

    @property
    def visitor(self) -> Visitor:
        return Visitor(self.player, self.chat == "group", self.locale)


class _Said(_Seat):
    text: str = Field(min_length=1, max_length=4096)
    reply_to: str | None = Field(None, max_length=20)


class _Attached(_Seat):
    text: str = Field(max_length=4096)
    name: str = Field(max_length=255)
    content: Base64Bytes
    """The page cuts it off one byte past the limit."""


class _Pressed(_Seat):
    message: str = Field(max_length=20)
    data: str = Field(max_length=100)


class _Switched(BaseModel):
    mode: Literal["telegram", "discord"]


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """The host must be ours, against DNS rebinding, and so must the page that asks. A link to the page is fine."""
    following_link = request.path == "/" and request.headers.get("Sec-Fetch-Mode") == "navigate"
    if (
        request.host.rpartition(":")[0] not in (LOOPBACK, "localhost") and request.host not in (LOOPBACK, "localhost")
    ) or not (following_link or _from_own_page(request)):
        raise web.HTTPForbidden(text="The playground answers only its own page.")
    if request.method == "POST" and request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType(text="Send JSON.")
    try:
        return await handler(request)
    except ValidationError as error:
        first = error.errors()[0]
        raise web.HTTPBadRequest(text=f"{'.'.join(map(str, first['loc'])) or 'body'}: {first['msg']}") from None


def _from_own_page(request: web.Request) -> bool:
    own = f"http://{request.host}"
    site = request.headers.get("Sec-Fetch-Site", "none")
    return request.headers.get("Origin", own) == own and site in ("same-origin", "none")


class PlaygroundServer:
    def __init__(self, playground: PlaygroundAdapter) -> None:
        self._playground = playground

    def site(self) -> web.Application:
        app = web.Application(middlewares=[_guard], client_max_size=LARGEST_REQUEST)
        app.on_response_prepare.append(self._add_headers)
        app.add_routes(
            [
                web.get("/", self._page),
                web.get("/events", self._events),
                web.get("/picture/{message}/{checksum}", self._picture),
                web.get("/file/{message}", self._file),
                web.post("/say", self._say),
                web.post("/attach", self._attach),
                web.post("/person", self._person),
                web.post("/press", self._press),
                web.post("/mode", self._mode),
                web.static("/static", STATIC),
            ]
        )
        return app

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)

    async def _page(self, request: web.Request) -> web.FileResponse:
        return web.FileResponse(STATIC / "index.html")

    async def _events(self, request: web.Request) -> web.StreamResponse:
        """Server-sent events: all that the visitor can see, again after every change."""
        visitor = _Seat.model_validate(dict(request.query)).visitor
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        changed = asyncio.Event()
        self._playground.watchers.add(changed)
        try:
            while True:
                state = {
                    "mode": self._playground.mode,
                    "people": {each.id: each.name for each in self._playground.people(visitor)},
                    "admin": ADMIN,
                    "largest": files.LARGEST,
                    "language": language_of(visitor.locale),
                    "words": wording.of_page(language_of(visitor.locale)),
                    "messages": [_as_json(message) for message in self._playground.visible_to(visitor)],
                }
                await response.write(f"data: {json.dumps(state)}\n\n".encode())
                await changed.wait()
                changed.clear()
        except ConnectionError:
            return response
        finally:
            self._playground.watchers.remove(changed)

    async def _picture(self, request: web.Request) -> web.Response:
        """The checksum is there only so that a new picture has a new address."""
        screen = self._playground.screen(request.match_info["message"])
        if screen is None or (picture := screen.picture) is None:
            raise web.HTTPNotFound
        return web.Response(body=picture, content_type="image/gif" if picture.startswith(b"GIF") else "image/png")

    async def _file(self, request: web.Request) -> web.Response:
        screen = self._playground.screen(request.match_info["message"])
        if screen is None or screen.file is None:
            raise web.HTTPNotFound
        saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(screen.file.name, safe='')}"}
        return web.Response(body=screen.file.content, content_type="application/octet-stream", headers=saved_as)

    async def _attach(self, request: web.Request) -> web.Response:
        sent = _Attached.model_validate_json(await request.clone(client_max_size=2 * files.LARGEST).read())
        answer = await self._playground.say(sent.visitor, sent.text, None, File(sent.name, sent.content))
        return web.json_response(asdict(answer))

    async def _person(self, request: web.Request) -> web.Response:
        self._playground.add_person()
        return web.json_response({})

    async def _say(self, request: web.Request) -> web.Response:
        said = _Said.model_validate_json(await request.read())
        return web.json_response(asdict(await self._playground.say(said.visitor, said.text, said.reply_to)))

    async def _press(self, request: web.Request) -> web.Response:
        pressed = _Pressed.model_validate_json(await request.read())
        return web.json_response(asdict(await self._playground.press(pressed.visitor, pressed.message, pressed.data)))

    async def _mode(self, request: web.Request) -> web.Response:
        await self._playground.switch(_Switched.model_validate_json(await request.read()).mode)
        return web.json_response({})


def _as_json(message: Message) -> dict[str, Any]:
    return {
        "id": message.id,
        "author": message.author,
        "name": PLAYERS[message.author].name if message.author else "Tabletap",
        "secret": message.only_for is not None,
        "text": names.spelt_out(message.screen),
        "picture": message.screen.picture and f"/picture/{message.id}/{zlib.crc32(message.screen.picture)}",
        "file": message.screen.file and message.screen.file.name,
        "rows": list(map(_row_as_json, message.screen.rows)),
        "link": message.screen.link and structs.asdict(message.screen.link),
    }


def _row_as_json(row: Row) -> object:
    if isinstance(row, Select):
        return {"placeholder": row.placeholder, "options": _row_as_json(row.options)}
    return [structs.asdict(button) for button in row]
