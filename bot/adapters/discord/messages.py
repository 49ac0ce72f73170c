"""Screens as Discord messages, and Discord's errors as delivery's."""

import io
import re
from http import HTTPStatus
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.delivery.platform import DeliveryError, MessageGone, TryLater, Unreachable
from bot.games.display import Tone
from bot.screens.screen import DISCORD, MENTION, Button, Screen, Select

_STYLES = {
    Tone.PLAIN: ButtonStyle.secondary,
    Tone.BLUE: ButtonStyle.primary,
    Tone.GREEN: ButtonStyle.success,
    Tone.RED: ButtonStyle.danger,
}
_MARKUP = re.compile(r"[\\*_~|`<>\[\]]|^[#-]|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )")

UNKNOWN_MESSAGE = 10008
TOKEN_SPENT = {10015, 10062, 40060, 50027}
_NO_ACCESS = {10003, 50001, 50007, 50013, 50083}
_TOO_MANY_OLD_EDITS = 30046


def posting(screen: Screen) -> dict[str, Any]:
    users = [discord.Object(int(player.user_id)) for player in screen.mentions]
    pings = discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)
    return {"view": _view(screen), "allowed_mentions": pings} | ({"files": _files(screen)} if screen.picture else {})


def editing(screen: Screen) -> dict[str, Any]:
    return {"view": _view(screen), "attachments": _files(screen)}


def _files(screen: Screen) -> list[discord.File]:
    return [discord.File(io.BytesIO(screen.picture), screen.file_name)] if screen.picture else []


def _view(screen: Screen) -> ui.LayoutView:
    layout = ui.LayoutView(timeout=None)
    if screen.picture:
        layout.add_item(ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{screen.file_name}")))
    mentions = (f"<@{player.user_id}>" for player in screen.mentions)
    for part in DISCORD.parts(screen.text):
        layout.add_item(ui.TextDisplay(re.sub(MENTION, lambda _: next(mentions), _escaped(part))))
    for number, row in enumerate(screen.rows):
        items = [_select(row, number)] if isinstance(row, Select) else [_button(button) for button in row]
        layout.add_item(ui.ActionRow(*items))
    # Presses are routed by their data. A view that is still listening would stay in memory for ever.
    layout.stop()
    return layout


def _escaped(text: str) -> str:
    """A backslash would break a link. No name can begin a line with one: `names.shown` sees to that."""
    return "\n".join(
        line if line.startswith("https://") else _MARKUP.sub(r"\\\g<0>", line) for line in text.split("\n")
    )


def _button(button: Button) -> ui.Item[ui.LayoutView]:
    return ui.Button(label=button.label, custom_id=button.data, style=_STYLES[button.tone])


def _select(select: Select, row_number: int) -> ui.Item[ui.LayoutView]:
    options = [discord.SelectOption(label=option.label, value=option.data) for option in select.options]
    return ui.Select(custom_id=f"select{row_number}", placeholder=select.placeholder, options=options)


def meaning(error: Exception) -> DeliveryError:
    if isinstance(error, discord.RateLimited):
        return TryLater("rate limited", error.retry_after)
    if not isinstance(error, discord.HTTPException):
        return TryLater(type(error).__name__)
    if error.code == UNKNOWN_MESSAGE:
        return MessageGone(error.text)
    if error.code in _NO_ACCESS or error.status == HTTPStatus.FORBIDDEN:
        return Unreachable(error.text)
    passing = error.status == HTTPStatus.TOO_MANY_REQUESTS or error.status >= HTTPStatus.INTERNAL_SERVER_ERROR
    if passing or error.code in TOKEN_SPENT or error.code == _TOO_MANY_OLD_EDITS:
        return TryLater(error.text)
    return DeliveryError(error.text)
