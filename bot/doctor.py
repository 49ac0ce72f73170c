"""Checks an installation without changing it, or disturbing a bot that is running."""

from collections.abc import AsyncIterator, Awaitable

from bot.errors import StartError
from bot.settings import Settings
from bot.storage import opening


async def examine(settings: Settings) -> AsyncIterator[tuple[bool, str]]:
    """Whether each part is well, and a line about it."""
    yield True, "The settings are valid."
    try:
        yield True, opening.inspect(settings.database_url)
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

        yield await _tried("Discord invite", invite(token.get_secret_value(), str(settings.discord_api_url)))
    if not settings.secrets:
        yield True, "No token is set, so the bot will serve the playground."


async def _tried(name: str, finding: Awaitable[str]) -> tuple[bool, str]:
    try:
        return True, f"{name}: {await finding}"
    except StartError as error:
        return False, str(error)
