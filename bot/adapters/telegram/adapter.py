"""The Telegram adapter."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any

from aiohttp import web
from telegram.error import InvalidToken, TelegramError
from yarl import URL

from bot import metrics
from bot.adapters.telegram import menu, messages, updates, webhook
from bot.adapters.telegram.account import Account
from bot.adapters.telegram.admins import Admins
from bot.adapters.telegram.api import Api, Json, retry_seconds
from bot.adapters.telegram.unprompted import Unprompted
from bot.adapters.telegram.updates import Polling
from bot.clock import Clock
from bot.commands import opening, typed
from bot.commands.dispatcher import Dispatcher
from bot.commands.requests import Answer
from bot.delivery.platform import DeliveryError, MessageGone, Target, ThreadGone, Unreachable
from bot.errors import StartError
from bot.screens.screen import TELEGRAM, Screen
from bot.storage.models.chats import Place, User
from bot.tasks import Tasks

logger = logging.getLogger(__name__)

# About one message a second in a chat and twenty a minute in a group, edits included.
PRIVATE_PACE, GROUP_PACE = 1.0, 3.05

READINGS, READING_PAUSE = 5, 0.1
"""A backlog is read so many times, so far apart, before it counts as standing still."""
MOVING_SECONDS = 300
"""While the database is away, news of a group's upgrade is left with Telegram for so long, and polling waits too."""

_REJECTED = "Telegram rejected TELEGRAM_TOKEN. Copy it again from @BotFather."


async def link(token: str, api_url: str) -> str:
    """The bot's address, found without taking any updates."""
    async with _examining(token, api_url) as api:
        return f"https://t.me/{(await api.call('getMe'))['username']}"


async def check_webhook(token: str, api_url: str, url: str) -> str:
    """A few words on the webhook at `url`, changing nothing. Raises `StartError` if updates cannot get there."""
    async with _examining(token, api_url) as api:
        readings = [await api.call("getWebhookInfo")]
        # An old error stays on record, and a busy bot has updates on their way. Its backlog also shrinks now and then.
        while readings[-1]["pending_update_count"] and len(readings) < READINGS:
            await asyncio.sleep(READING_PAUSE)
            readings.append(await api.call("getWebhookInfo"))
    info, sizes = readings[-1], [each["pending_update_count"] for each in readings]
    if not info["url"]:
        return "not set yet; the bot sets it when it starts"
    if info["url"] != url:
        raise StartError("Telegram delivers to another address than TELEGRAM_WEBHOOK_URL. Starting the bot sets it.")
    if sizes[-1] and "last_error_date" in info and all(earlier <= later for earlier, later in pairwise(sizes)):
        raise StartError(webhook.failure(info))
    return f"set; updates waiting: {sizes[-1]}"


@asynccontextmanager
async def _examining(token: str, api_url: str) -> AsyncIterator[Api]:
    """The API, with its errors turned into lines for the operator."""
    try:
        async with Api(token, api_url) as api:
            yield api
    except InvalidToken:
        raise StartError(_REJECTED) from None
    except TelegramError as error:
        raise StartError(f"Cannot reach Telegram: {type(error).__name__}.") from None


class TelegramAdapter:
    name = updates.NAME
    limits = replace(TELEGRAM, mini_apps=True)
    start_link: str | None = None

    def __init__(self, token: str, api_url: str, dispatcher: Dispatcher, clock: Clock, tasks: Tasks) -> None:
        self.identity = token.partition(":")[0]
        self._token = token
        self._api = Api(token, api_url)
        self._dispatcher = dispatcher
        self._clock = clock
        self._tasks = tasks
        self._me = Account(self.identity, self._api, clock, self._named)
        self._admins = Admins(self._api, clock)
        self._source: Polling | webhook.Webhook = Polling(self._api, self._take)
        self._unprompted = Unprompted(clock)
        self._joined_at = clock.now()
        self._opened = self._connected = self._blanks_refused = False
        self._batches = 0

    def use_webhook(self, url: str, site: web.Application) -> None:
        self._source = webhook.Webhook(url, self._token, self._api, self._clock, self._take)
        site.router.add_post(URL(url).path, self._source.receive)

    async def run(self) -> None:
        async with self._api:
            await self._until(lambda: self._opened, self._open)
            publishing = asyncio.create_task(
                menu.publish(self._api, self._clock, self._tasks, web=bool(self.limits.web_url))
            )
            try:
                await self._until(lambda: self._dispatcher.closed, self._receive)
                # The session is still needed for the last drawings.
                await asyncio.Event().wait()
            finally:
                publishing.cancel()

    async def is_connected(self) -> bool:
        """False whenever presses cannot arrive, and until those that were held up have come through."""
        return self._connected

    async def answers(self) -> bool:
        """Whether Telegram is there, and either holds no updates for us or is handing them over."""
        taken = self._batches
        with suppress(TelegramError):
            for _reading in range(READINGS):
                if not (await self._api.call("getWebhookInfo"))["pending_update_count"] or self._batches != taken:
                    return True
                await asyncio.sleep(READING_PAUSE)
        return False

    def pace(self, target: Target) -> float:
        return PRIVATE_PACE if target.place.private else GROUP_PACE

    async def post(self, target: Target, screen: Screen) -> str:
        if target.place.inline:
            raise Unreachable("the bot is not in this chat")
        if target.cause is None:
            await self._unprompted.wait_for_room()
        method, body = messages.posting(screen)
        try:
            sent = await self._draw(method, target, body | messages.whereabouts(target.place, target.message))
        except MessageGone:
            sent = await self._draw(method, target, body | messages.whereabouts(target.place, None))
        return str(sent["message_id"])

    async def edit(self, target: Target, screen: Screen) -> None:
        assert target.message is not None
        method, body = messages.editing(screen)
        inline = target.place.inline
        message = {"inline_message_id": target.message} if inline else {"message_id": int(target.message)}
        try:
            await self._draw(method, target, message | body)
        except DeliveryError as error:
            if not messages.is_picture(error):
                raise
            with suppress(DeliveryError):
                await self._write("deleteMessage", target, message)
            raise MessageGone(str(error)) from None

    async def delete(self, target: Target) -> None:
        assert target.message is not None
        await self._write("deleteMessage", target, {"message_id": int(target.message)})

    async def _draw(self, method: str, target: Target, body: Json) -> Any:
        """Telegram does not promise to take blank labels. Once dots have gone where blanks did not, dots are used."""
        if self.limits.web_url:
            body = messages.with_mini_app(body, lambda board_id: self._launcher(board_id, target.place))
        if self._blanks_refused:
            return await self._write(method, target, messages.dotted(body))
        try:
            return await self._write(method, target, body)
        except DeliveryError as error:
            unexplained = type(error) is DeliveryError and not messages.is_picture(error)
            if not unexplained or messages.dotted(body) == body:
                raise
        sent = await self._write(method, target, messages.dotted(body))
        self._blanks_refused = True
        logger.warning("Telegram refused blank buttons, so they show a dot from now on")
        return sent

    def _launcher(self, board_id: str, place: Place) -> Json | None:
        """What makes a button open the Mini App. None where only a press, and then the private chat, can."""
        if place.private:
            return {"web_app": {"url": f"{self.limits.web_url}?open={board_id}"}}
        if self._me.has_main_app:
            return {
                "url": f"https://t.me/{self._me.username}?startapp={opening.signed(self._token.encode(), board_id)}"
            }
        return None

    async def _write(self, method: str, target: Target, body: Json) -> Any:
        chat = {} if target.place.inline else {"chat_id": int(target.place.chat)}
        try:
            return await self._api.call(method, **chat, **body)
        except TelegramError as error:
            if messages.unchanged(error):
                return None
            meaning = messages.meaning(error)
            if isinstance(meaning, ThreadGone) and target.place.thread is None:
                # The group's own General topic is closed, so there is nowhere to fall back to.
                meaning = Unreachable(str(meaning))
            metrics.PLATFORM_ERRORS.labels(self.name, type(meaning).__name__).inc()
            raise meaning from None

    async def _until(self, done: Callable[[], bool], step: Callable[[], Awaitable[None]]) -> None:
        """Repeat a step, with a growing pause after each failure."""
        failures = 0
        while not done():
            try:
                await step()
                failures = 0
            except StartError:
                raise
            except Exception as error:
                self._connected, failures = False, failures + 1
                metrics.PLATFORM_ERRORS.labels(self.name, "receiving").inc()
                logger.warning("Cannot get updates from Telegram, and will try again: %s", error)
                await self._clock.sleep(retry_seconds(error, failures))

    async def _receive(self) -> None:
        self._connected = await self._source.attend(self._connected)

    async def _open(self) -> None:
        try:
            await self._me.fetch()
        except InvalidToken:
            raise StartError(_REJECTED) from None
        await self._dispatcher.open(self)
        self._opened = True
        logger.info("On Telegram as https://t.me/%s", self._me.username)

    def _named(self, username: str) -> None:
        self.start_link = f"https://t.me/{username}?start="

    async def _take(self, batch: list[Json]) -> bool:
        """Handle the updates, unless the bot is starting or stopping. A gentle stop waits for those begun."""
        if self._dispatcher.closed or not self._opened:
            return False
        self._batches += 1
        await asyncio.gather(*(self._tasks.spawn(self._handle(update)) for update in batch))
        return True

    async def _handle(self, update: Json) -> None:
        try:
            if query := update.get("callback_query"):
                author = query.get("message", {}).get("from", {})
                if author.get("username") != self._me.username:
                    self._me.notice(author)
                press = updates.press(update)
                answer = await self._dispatcher.handle(self, press, self._admins.includes_sender) if press else Answer()
                self._tasks.spawn(self._answer(query["id"], answer))
            elif "message" in update:
                await self._read(update)
            elif change := update.get("my_chat_member"):
                await self._greet(change)
            elif query := update.get("inline_query"):
                self._tasks.spawn(self._suggest(query["id"], updates.user(query["from"]), query["query"]))
        except Exception:
            logger.exception("Skipped the Telegram update %s", update.get("update_id"))

    async def _greet(self, change: Json) -> None:
        """At every joining: a bare command in a group is promised only to the bot that wrote last.

        One that may have been seen before, by this process or the last, counts only for a group that is new.
        """
        if updates.has_joined(change):
            fresh, self._joined_at = change["date"] > self._joined_at, max(self._joined_at, change["date"])
            await self._dispatcher.greet(self, updates.place(change), updates.user(change["from"]), even_if_known=fresh)

    async def _read(self, update: Json) -> None:
        message = update["message"]
        if new_id := message.get("migrate_to_chat_id"):
            moving = self._tasks.spawn(self._dispatcher.chat_moved(updates.place(message), str(new_id)))
            await asyncio.wait([moving], timeout=MOVING_SECONDS)
            return
        await self._me.refresh(typed.addressee(updates.text_of(message)))
        command = updates.command(update, self._me, self._api)
        if command and command.attachment:
            # The next updates are not fetched until this batch is done, so it must not wait for a download.
            self._tasks.spawn(self._dispatcher.handle(self, command, self._admins.includes_sender))
        elif command:
            await self._dispatcher.handle(self, command, self._admins.includes_sender)

    async def _suggest(self, query_id: str, user: User, text: str) -> None:
        """The results are in the asker's language, so Telegram must not keep them for others."""
        results = [messages.article(each) for each in await self._dispatcher.suggest(self, user, text)]
        uncached = {"is_personal": True, "cache_time": 0}
        try:
            await self._api.call("answerInlineQuery", inline_query_id=query_id, results=results, **uncached)
        except TelegramError as error:
            logger.debug("An inline query went unanswered: %s", error)

    async def _answer(self, query_id: str, answer: Answer) -> None:
        await self._tasks.stand_in_line()
        extras: Json = {"text": answer.text, "show_alert": answer.alert} if answer.text else {}
        if answer.private_start:
            await self._me.refresh()
            extras["url"] = f"{self.start_link}{answer.private_start}"
        try:
            await self._api.call("answerCallbackQuery", callback_query_id=query_id, **extras)
        except TelegramError as error:
            logger.debug("A press went unanswered, and its move stands: %s", error)
