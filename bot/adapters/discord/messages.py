"""Screens as Discord messages, and Discord's errors as delivery's."""

import io
import re
from http import HTTPStatus
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.delivery.platform import DeliveryError, MessageGone, PictureRefused, TryLater, Unreachable
from bot.games.display import Tone
from bot.screens.screen import DISCORD, MENTION, Button, Row, Screen, Select

_STYLES = {
    Tone.PLAIN: ButtonStyle.secondary,
    Tone.BLUE: ButtonStyle.primary,
    Tone.GREEN: ButtonStyle.success,
    Tone.RED: ButtonStyle.danger,
}
_MARKUP = re.compile(r"[\\*_~|`<>\[\]]|^[#-]|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )")

CLASSIC_ROWS = 5
TOKEN_SPENT = {10015, 10062, 40060, 40094, 50027}
_UNKNOWN_MESSAGE, _THREAD_ARCHIVED = 10008, 50083
_NO_ACCESS = {10003, 50001, 50007, 50013, _THREAD_ARCHIVED, 160005}
_NO_UPLOADS = {50013, 400001}
_TOO_MANY_OLD_EDITS = 30046


def posting(screen: Screen) -> dict[str, Any]:
    """A screen that calls for attention goes as a classic message if it fits: Components V2 push a blank."""
    users = [discord.Object(int(player.user_id)) for player in screen.mentions]
    pings = discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)
    common = {"allowed_mentions": pings} | ({"files": _files(screen)} if screen.picture or screen.file else {})
    if (screen.notice or screen.mentions) and len(screen.rows) <= CLASSIC_ROWS:
        return common | {"content": "\n".join(_texts(screen)), "view": _classic_view(screen)}
    return common | {"view": _view(screen)}


def editing(screen: Screen) -> dict[str, Any]:
    """A classic message becomes Components V2 only if its content and its link previews are cleared."""
    return {"content": None, "embeds": [], "view": _view(screen), "attachments": _files(screen)}


def _files(screen: Screen) -> list[discord.File]:
    if screen.file:
        return [discord.File(io.BytesIO(screen.file.content), _plain(screen.file.name))]
    return [discord.File(io.BytesIO(screen.picture), screen.file_name)] if screen.picture else []


def _plain(file_name: str) -> str:
    """A component can name only a file whose name is this plain."""
    return re.sub(r"[^A-Za-z0-9_.-]", "_", file_name)


def _view(screen: Screen) -> ui.LayoutView:
    layout = ui.LayoutView(timeout=None)
    if screen.picture:
        layout.add_item(ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{screen.file_name}")))
    for text in _texts(screen):
        layout.add_item(ui.TextDisplay(text))
    if screen.file:
        layout.add_item(ui.File(f"attachment://{_plain(screen.file.name)}"))
    for number, row in enumerate(screen.rows):
        layout.add_item(ui.ActionRow(*_items(row, number)))
    if screen.link:
        layout.add_item(ui.ActionRow(ui.Button(label=screen.link.label, url=screen.link.data)))
    # Presses are routed by their data. A view that is still listening would stay in memory for ever.
    layout.stop()
    return layout


def _classic_view(screen: Screen) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(screen.rows):
        for item in _items(row, number):
            item.row = number
            view.add_item(item)
    view.stop()
    return view


def _texts(screen: Screen) -> list[str]:
    mentions = (f"<@{player.user_id}>" for player in screen.mentions)
    return [re.sub(MENTION, lambda _: next(mentions), _escaped(part)) for part in DISCORD.parts(screen.text)]


def _escaped(text: str) -> str:
    """A backslash would break a link. No name can begin a line with one: `names.shown` sees to that."""
    return "\n".join(
        line if line.startswith("https://") else _MARKUP.sub(r"\\\g<0>", line) for line in text.split("\n")
    )


def _items(row: Row, number: int) -> list[ui.Item[Any]]:
    return [_select(row, number)] if isinstance(row, Select) else [_button(button) for button in row]


def _button(button: Button) -> ui.Item[Any]:
    return ui.Button(label=button.label, custom_id=button.data, style=_STYLES[button.tone])


def _select(select: Select, row_number: int) -> ui.Item[Any]:
    options = [discord.SelectOption(label=option.label, value=option.data) for option in select.options]
    return ui.Select(custom_id=f"select{row_number}", placeholder=select.placeholder, options=options)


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
