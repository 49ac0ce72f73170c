"""The list of commands that Telegram shows beside the text box."""

import logging
from itertools import count

from telegram.error import TelegramError

from bot.adapters.telegram.api import Api, retry_seconds
from bot.clock import Clock
from bot.commands.catalogue import commands
from bot.i18n import LANGUAGES, SOURCE_LANGUAGE, say
from bot.tasks import Tasks

logger = logging.getLogger(__name__)


async def publish(api: Api, clock: Clock, tasks: Tasks, *, web: bool) -> None:
    """Try until it is up to date. A gentle stop waits for a try that has begun, but not for the next."""
    for failures in count(1):
        if (error := await tasks.spawn(_update(api, web))) is None:
            return
        logger.warning("Cannot set the command menu on Telegram, and will try again: %s", error)
        await clock.sleep(retry_seconds(error, failures))


async def _update(api: Api, web: bool) -> TelegramError | None:
    """Only menus that differ are set: setting them at every start earns a long 429."""
    for language in LANGUAGES:
        wanted = [(name, say(entry.description, language)) for name, entry in commands(web=web).items()]
        only = {} if language == SOURCE_LANGUAGE else {"language_code": language}
        try:
            if [(each["command"], each["description"]) for each in await api.call("getMyCommands", **only)] != wanted:
                menu = [{"command": name, "description": description} for name, description in wanted]
                await api.call("setMyCommands", commands=menu, **only)
        except TelegramError as error:
            return error
    return None
