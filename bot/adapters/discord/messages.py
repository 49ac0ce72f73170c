"""Screens as Discord messages, and Discord's errors as delivery's.

A message is built as plain JSON: the library's views cost more than a move, only to be turned into the same.
"""

import io
import json
import re
from http import HTTPStatus

import discord
from discord.http import MultipartParameters

from bot.adapters.discord.interactions import Json
from bot.delivery.platform import DeliveryError, MessageGone, PictureRefused, TryLater, Unreachable
from bot.games.display import Tone
from bot.screens.screen import DISCORD, MENTION, File, Row, Screen, Select

_ROW, _BUTTON, _SELECT, _TEXT, _GALLERY, _FILE = 1, 2, 3, 10, 12, 13
_STYLES = {Tone.BLUE: 1, Tone.PLAIN: 2, Tone.GREEN: 3, Tone.RED: 4}
_LINK_STYLE = 5
_COMPONENTS_V2 = 1 << 15
_SYMBOL = re.compile(r"[\\*_~|`<>\[\]]")
_MARKUP = re.compile(rf"{_SYMBOL.pattern}|^[#-]|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )")
_LIST_OR_HEADING = re.compile(r"\n(?:[#-]|\d+\.)")

CLASSIC_ROWS = 5
TOKEN_SPENT = {10015, 10062, 40060, 40094, 50027}
_UNKNOWN_MESSAGE, _THREAD_ARCHIVED = 10008, 50083
_NO_ACCESS = {10003, 50001, 50007, 50013, _THREAD_ARCHIVED, 160005}
_NO_UPLOADS = {50013, 400001}
_TOO_MANY_OLD_EDITS = 30046


def posting(screen: Screen) -> Json:
    """A screen that calls for attention goes as a classic message if it fits: Components V2 push a blank."""
    pings = {"allowed_mentions": {"parse": [], "users": [player.user_id for player in screen.mentions]}}
    common = pings | ({"attachments": _attachments(screen)} if screen.picture or screen.file else {})
    if (screen.notice or screen.mentions) and len(screen.rows) <= CLASSIC_ROWS:
        return common | {"flags": 0, "content": "\n".join(_texts(screen)), "components": _rows(screen)}
    return common | {"flags": _COMPONENTS_V2, "components": _layout(screen)}


def editing(screen: Screen) -> Json:
    """A classic message becomes Components V2 only if its content and its link previews are cleared."""
    return {
        "flags": _COMPONENTS_V2,
        "content": None,
        "embeds": [],
        "components": _layout(screen),
        "attachments": _attachments(screen),
        "allowed_mentions": {"parse": []},
    }


def with_upload(body: Json, screen: Screen) -> MultipartParameters:
    """A request's body as the library takes it: a form, if the screen has a picture or a file."""
    upload = _upload(screen)
    if upload is None:
        return MultipartParameters(body, None, None)
    file = discord.File(io.BytesIO(upload.content), upload.name)
    content = {
        "name": "files[0]",
        "value": file.fp,
        "filename": upload.name,
        "content_type": "application/octet-stream",
    }
    return MultipartParameters(None, [{"name": "payload_json", "value": json.dumps(body)}, content], [file])


def _upload(screen: Screen) -> File | None:
    if screen.file:
        return File(_plain(screen.file.name), screen.file.content)
    return File(screen.file_name, screen.picture) if screen.picture else None


def _attachments(screen: Screen) -> list[Json]:
    return [{"id": 0, "filename": upload.name}] if (upload := _upload(screen)) else []


def _plain(file_name: str) -> str:
    """A component can name only a file whose name is this plain."""
    return re.sub(r"[^A-Za-z0-9_.-]", "_", file_name)


def _layout(screen: Screen) -> list[Json]:
    layout: list[Json] = []
    if screen.picture:
        layout.append({"type": _GALLERY, "items": [{"media": {"url": f"attachment://{screen.file_name}"}}]})
    layout += [{"type": _TEXT, "content": text} for text in _texts(screen)]
    if screen.file:
        layout.append({"type": _FILE, "file": {"url": f"attachment://{_plain(screen.file.name)}"}})
    layout += _rows(screen)
    if screen.link:
        link = {"type": _BUTTON, "style": _LINK_STYLE, "label": screen.link.label, "url": screen.link.data}
        layout.append({"type": _ROW, "components": [link]})
    return layout


def _texts(screen: Screen) -> list[str]:
    mentions = (f"<@{player.user_id}>" for player in screen.mentions)
    return [re.sub(MENTION, lambda _: next(mentions), _escaped(part)) for part in DISCORD.parts(screen.text)]


def _escaped(text: str) -> str:
    """A backslash would break a link. No name can begin a line with one: `names.shown` sees to that."""
    if not (_SYMBOL.search(text) or _LIST_OR_HEADING.search(f"\n{text}")):
        return text
    return "\n".join(
        line if line.startswith("https://") else _MARKUP.sub(r"\\\g<0>", line) for line in text.split("\n")
    )


def _rows(screen: Screen) -> list[Json]:
    return [{"type": _ROW, "components": _items(row, number)} for number, row in enumerate(screen.rows)]


def _items(row: Row, number: int) -> list[Json]:
    if isinstance(row, Select):
        options = [{"label": option.label, "value": option.data} for option in row.options]
        return [{"type": _SELECT, "custom_id": f"select{number}", "placeholder": row.placeholder, "options": options}]
    return [{"type": _BUTTON, "style": _STYLES[each.tone], "label": each.label, "custom_id": each.data} for each in row]


def meaning(error: Exception, screen: Screen, *, editing: bool) -> DeliveryError:
    """Of a failure to write `screen`. An archived thread refuses edits, but a new message reopens it."""
    if isinstance(error, discord.RateLimited):
        return TryLater("rate limited", error.retry_after)
    if not isinstance(error, discord.HTTPException):
        return TryLater(type(error).__name__)
    if error.code == _UNKNOWN_MESSAGE or (editing and error.code == _THREAD_ARCHIVED):
        return MessageGone(error.text)
    if (screen.picture or screen.file) and error.code in _NO_UPLOADS:
        return PictureRefused(error.text)
    if error.code in _NO_ACCESS or error.status == HTTPStatus.FORBIDDEN:
        return Unreachable(error.text)
    passing = error.status == HTTPStatus.TOO_MANY_REQUESTS or error.status >= HTTPStatus.INTERNAL_SERVER_ERROR
    if passing or error.code in TOKEN_SPENT or error.code == _TOO_MANY_OLD_EDITS:
        return TryLater(error.text)
    return DeliveryError(error.text)
