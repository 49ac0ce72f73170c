"""The Telegram adapter.

It polls by itself. The library's updater confirms updates before they are handled, which would lose a press in a crash,
and polls for ever on one that it cannot parse.
"""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from aiohttp import web
from telegram.error import BadRequest, Conflict, InvalidToken, RetryAfter, TelegramError

from bot import metrics
from bot.adapters.telegram import messages, updates
from bot.adapters.telegram.api import Api, Json
from bot.adapters.telegram.webhook import Webhook
from bot.clock import Clock, backoff
from bot.commands.catalogue import COMMANDS
from bot.commands.desk import Desk
from bot.commands.requests import Answer
from bot.delivery.platform import DeliveryError, MessageGone, Target, Unreachable
from bot.errors import StartError
from bot.i18n import LANGUAGES, SOURCE_LANGUAGE, say
from bot.screens.screen import TELEGRAM, Screen
from bot.storage.models import User
from bot.tasks import Tasks

logger = logging.getLogger(__name__)

POLL_SECONDS = 25
# About one message a second in a chat and twenty a minute in a group, edits included.
PRIVATE_PACE, GROUP_PACE = 1.0, 3.05


_REJECTED = "Telegram rejected TELEGRAM_TOKEN. Copy it again from @BotFather."
_SECOND_COPY = "another copy of the bot is using this token; stop one of them"


async def link(token: str, api_url: str) -> str:
    """The bot's address, found without taking any updates."""
    async with Api(token, api_url) as api:
        try:
            return f"https://t.me/{(await api.call('getMe'))['username']}"
        except InvalidToken:
            raise StartError(_REJECTED) from None
        except TelegramError as error:
            raise StartError(f"Cannot reach Telegram: {type(error).__name__}.") from None


class TelegramAdapter:
    name = updates.NAME
    limits = TELEGRAM
    start_link: str | None = None
    _me: User

    def __init__(self, token: str, api_url: str, desk: Desk, clock: Clock, tasks: Tasks) -> None:
        self.identity = token.partition(":")[0]
        self._token = token
        self._api = Api(token, api_url)
        self._desk = desk
        self._clock = clock
        self._tasks = tasks
        self._webhook: Webhook | None = None
        self._offset = 0
        self._introduced = self._connected = False

    def use_webhook(self, url: str, site: web.Application) -> None:
        self._webhook = Webhook(url, self._token)
        self._webhook.mount(site, self._take)

    async def run(self) -> None:
        async with self._api:
            failures = 0
            while not self._desk.closed:
                try:
                    if not self._introduced:
                        await self._introduce()
                    await (self._stand_by() if self._webhook else self._poll())
                    self._connected, failures = True, 0
                except StartError:
                    raise
                except Exception as error:
                    if isinstance(error, InvalidToken) and not self._introduced:
                        raise StartError(_REJECTED) from None
                    self._connected, failures = False, failures + 1
                    metrics.PLATFORM_ERRORS.labels(self.name, "receiving").inc()
                    reason = _SECOND_COPY if isinstance(error, Conflict) else error
                    logger.warning("Cannot get updates from Telegram, and will try again: %s", reason)
                    wait = messages.retry_seconds(error) if isinstance(error, RetryAfter) else backoff(failures)
                    await self._clock.sleep(wait)
            # The session is still needed for the last drawings.
            await asyncio.Event().wait()

    async def is_connected(self) -> bool:
        return self._connected

    def pace(self, target: Target) -> float:
        return PRIVATE_PACE if target.place.private else GROUP_PACE

    async def post(self, target: Target, screen: Screen) -> str:
        if target.place.inline:
            raise Unreachable("the bot is not in this chat")
        method, body = messages.posting(screen)
        if target.place.thread:
            body["message_thread_id"] = int(target.place.thread)
        if target.message and not target.place.private:
            body["reply_parameters"] = {"message_id": int(target.message), "allow_sending_without_reply": True}
        sent = await self._write(method, target, body)
        return str(sent["message_id"])

    async def edit(self, target: Target, screen: Screen) -> None:
        assert target.message is not None
        method, body = messages.editing(screen)
        inline = target.place.inline
        message = {"inline_message_id": target.message} if inline else {"message_id": int(target.message)}
        try:
            await self._write(method, target, message | body)
        except DeliveryError as error:
            if not messages.is_picture(error):
                raise
            with suppress(DeliveryError):
                await self._write("deleteMessage", target, message)
            raise MessageGone(str(error)) from None

    async def _write(self, method: str, target: Target, body: Json) -> Any:
        chat = {} if target.place.inline else {"chat_id": int(target.place.chat)}
        try:
            return await self._api.call(method, **chat, **body)
        except TelegramError as error:
            if messages.unchanged(error):
                return None
            meaning = messages.meaning(error)
            metrics.PLATFORM_ERRORS.labels(self.name, type(meaning).__name__).inc()
            raise meaning from None

    async def _introduce(self) -> None:
        me = await self._api.call("getMe")
        self._me = User(str(me["id"]), me["first_name"], me["username"], is_bot=True)
        self.start_link = f"https://t.me/{self._me.username}?start="
        await (self._set_webhook(self._webhook) if self._webhook else self._api.call("deleteWebhook"))
        for language in LANGUAGES:
            menu = [
                {"command": name, "description": say(entry.description, language)} for name, entry in COMMANDS.items()
            ]
            only = {} if language == SOURCE_LANGUAGE else {"language_code": language}
            await self._api.call("setMyCommands", commands=menu, **only)
        self._introduced = self._connected = True
        await self._desk.open(self)
        logger.info("On Telegram as https://t.me/%s", self._me.username)

    async def _set_webhook(self, webhook: Webhook) -> None:
        options = {"secret_token": webhook.secret, "allowed_updates": updates.KINDS, "max_connections": 100}
        try:
            await self._api.call("setWebhook", url=webhook.url, **options)
        except BadRequest as error:
            raise StartError(f"Telegram rejected TELEGRAM_WEBHOOK_URL: {error.message}.") from None

    async def _stand_by(self) -> None:
        """With no polling to fail, only a call now and then shows whether Telegram can be reached."""
        if self._connected:
            await self._clock.sleep(POLL_SECONDS)
        await self._api.call("getWebhookInfo")

    async def _take(self, update: Json) -> bool:
        if self._desk.closed or not self._introduced:
            return False
        # In a task of its own, so that it is finished even if Telegram hangs up or the bot is stopping.
        await asyncio.shield(self._tasks.spawn(self._handle(update)))
        return True

    async def _poll(self) -> None:
        """Handle one batch. The next call confirms it, by which time all of it is on disk."""
        batch = await self._api.call(
            "getUpdates", offset=self._offset, timeout=POLL_SECONDS, allowed_updates=updates.KINDS
        )
        if self._desk.closed:
            return
        await asyncio.gather(*(self._tasks.spawn(self._handle(update)) for update in batch))
        if batch:
            self._offset = max(update.get("update_id", 0) for update in batch) + 1

    async def _handle(self, update: Json) -> None:
        try:
            if query := update.get("callback_query"):
                press = updates.press(update)
                answer = await self._desk.handle(self, press) if press else Answer()
                self._tasks.spawn(self._answer(query["id"], answer))
            elif "message" in update:
                await self._read(update)
            elif query := update.get("inline_query"):
                self._tasks.spawn(self._suggest(query["id"], updates.user(query["from"]), query["query"]))
        except Exception:
            logger.exception("Skipped the Telegram update %s", update.get("update_id"))

    async def _read(self, update: Json) -> None:
        message = update["message"]
        if new_id := message.get("migrate_to_chat_id"):
            await self._desk.chat_moved(updates.place(message), str(new_id))
        elif command := updates.command(update, self._me):
            await self._desk.handle(self, command)

    async def _suggest(self, query_id: str, user: User, text: str) -> None:
        """The results are in the asker's language, so Telegram must not keep them for others."""
        results = [messages.article(each) for each in await self._desk.suggest(self, user, text)]
        uncached = {"is_personal": True, "cache_time": 0}
        try:
            await self._api.call("answerInlineQuery", inline_query_id=query_id, results=results, **uncached)
        except TelegramError as error:
            logger.debug("An inline query went unanswered: %s", error)

    async def _answer(self, query_id: str, answer: Answer) -> None:
        extras: Json = {"text": answer.text, "show_alert": answer.alert} if answer.text else {}
        if answer.private_start:
            extras["url"] = f"{self.start_link}{answer.private_start}"
        try:
            await self._api.call("answerCallbackQuery", callback_query_id=query_id, **extras)
        except TelegramError as error:
            logger.debug("A press went unanswered, and its move stands: %s", error)
