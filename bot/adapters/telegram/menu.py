"""The lists of commands that Telegram shows beside the text box: one for each kind of chat and language."""

import asyncio
import logging
from itertools import count

from telegram.error import TelegramError

from bot.adapters.telegram.api import Api, Json, retry_seconds
from bot.clock import Clock
from bot.commands.catalogue import Listed, commands
from bot.i18n import LANGUAGES, SOURCE_LANGUAGE, language_of, say
from bot.tasks import Tasks

logger = logging.getLogger(__name__)

LONGEST_DESCRIPTION = 256
_SCOPES = {
    "default": Listed.PRIVATE,
    "all_group_chats": Listed.GROUP,
    "all_chat_administrators": Listed.GROUP | Listed.ADMINS,
}
"""A client shows the list of the narrowest scope that has one, and does not merge them."""

Menu = tuple[Json, list[Json]]
"""The parameters that name a list, and its commands."""


async def publish(api: Api, clock: Clock, tasks: Tasks, *, web: bool) -> None:
    """Try until all are up to date. A gentle stop waits for a try that has begun, but not for the next."""
    unchecked: list[Menu] = []
    for failures in count(1):
        if (error := await tasks.spawn(_update(api, unchecked, web))) is None:
            return
        logger.warning("Cannot set the command menu on Telegram, and will try again: %s", error)
        await clock.sleep(retry_seconds(error, failures))


async def _update(api: Api, unchecked: list[Menu], web: bool) -> TelegramError | None:
    """Only menus that differ are set: setting them at every start earns a long 429. A try goes on from the last."""
    if not unchecked:
        # Reading every language's file would hold up the first presses.
        unchecked += await asyncio.to_thread(_menus, web)
    while unchecked:
        which, wanted = unchecked[0]
        try:
            shown = await api.call("getMyCommands", **which)
            if [{key: each[key] for key in ("command", "description")} for each in shown] != wanted:
                await api.call("setMyCommands", commands=wanted, **which)
        except TelegramError as error:
            return error
        del unchecked[0]
    return None


def _menus(web: bool) -> list[Menu]:
    """English comes first, since it serves everyone until their own is set."""
    entries, menus = commands(web=web), []
    for code, language in _languages().items():
        for scope, kinds in _SCOPES.items():
            listed = [
                {"command": name, "description": say(entry.description, language)[:LONGEST_DESCRIPTION].strip()}
                for name, entry in entries.items()
                if entry.listed & kinds
            ]
            menus.append(({"scope": {"type": scope}, "language_code": code}, listed))
    return menus


def _languages() -> dict[str, str]:
    """By Telegram's code, which has two letters, so that the variants of a language must share a menu."""
    found = {"": SOURCE_LANGUAGE}
    for language in LANGUAGES:
        code = language.replace("-", "_").partition("_")[0]
        if len(code) == 2 and code != SOURCE_LANGUAGE and (code not in found or language_of(code) == language):
            found[code] = language
    return found
