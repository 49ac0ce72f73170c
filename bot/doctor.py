"""Checks an installation without changing it, or disturbing a bot that is running."""

from collections.abc import AsyncIterator, Awaitable

from bot.errors import StartError
from bot.settings import Settings
from bot.storage import last_bot, opening


async def examine(settings: Settings) -> AsyncIterator[tuple[bool, str]]:
    """Whether each part is well, and a line about it."""
    yield True, "The settings are valid."
    last_on_discord = None
    try:
        state = opening.inspect(settings.database_url)
        last_on_discord = last_bot.identity(settings.database_url, "discord")
        yield True, state
    except StartError as error:
        yield False, str(error)
    if token := settings.telegram_token:
        from bot.adapters.telegram.adapter import check_webhook, link

        access = token.get_secret_value(), str(settings.telegram_api_url)
        yield await _tried("Telegram", link(*access))
        if settings.telegram_webhook_url:
            yield await _tried("Telegram webhook", check_webhook(*access, str(settings.telegram_webhook_url)))
    if token := settings.discord_token:
        from bot.adapters.discord.adapter import invite

        access = token.get_secret_value(), str(settings.discord_api_url)
        yield await _tried("Discord invite", invite(*access, last_on_discord))
    if settings.web_url:
        from bot.adapters.web.site import check

        yield await _tried("Web board", check(settings.web_url, settings.web_port))
    if not settings.secrets:
        yield True, "No token is set, so the bot will serve the playground."


async def _tried(name: str, finding: Awaitable[str]) -> tuple[bool, str]:
    try:
        return True, f"{name}: {await finding}"
    except StartError as error:
        return False, str(error)
