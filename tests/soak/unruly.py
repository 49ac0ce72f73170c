"""The stand-ins at their worst: updates are repeated, delayed and reordered, and calls fail in every known way."""

import asyncio
from collections import Counter
from contextlib import suppress

from tests.soak.worker import SPEED, WRITE_SECONDS
from tests.standins.chat import Refused
from tests.standins.discord import DiscordStandIn
from tests.standins.telegram import TelegramStandIn

LONGEST_DELAY = 0.3


class Unruly:
    """`errors` lists the replies that may take the place of a send or an edit."""

    def __init__(self, now):
        super().__init__(now)
        self.trouble = 0.0
        """The chance of each kind of trouble, at each call and update."""
        self.caused = Counter()

    def _strikes(self, kind, share=1.0):
        struck = self.rng.random() < self.trouble * share
        self.caused[kind] += struck
        return struck

    def _next_failure(self):
        if self._strikes("dropped connection"):
            return ConnectionAbortedError(), self.rng.random() < 0.5
        if self.rng.random() < self.trouble:
            status, reason, details = min(self.errors, key=lambda error: self.caused[error[1]])
            self.caused[reason] += 1
            return Refused(status, reason, **details), False
        return None, False

    def _is_late(self):
        return self._strikes("late answer")

    async def _handle(self, request):
        await (request.post() if request.content_type == "multipart/form-data" else request.read())
        if self._strikes("slow call"):
            await asyncio.sleep(self.rng.random() * LONGEST_DELAY)
        writing = request.method == "PATCH" or request.path.endswith(("MessageText", "sendMessage", "/messages"))
        hangs = writing and self._strikes("time-out", 0.1)
        response = None if hangs and self.rng.random() < 0.5 else await super()._handle(request)
        if hangs:
            await asyncio.sleep(10 * WRITE_SECONDS)
        return response

    def _delays(self):
        """How long to hold back each copy of an update."""
        delays = [self.rng.random() * LONGEST_DELAY if self._strikes("delayed update", 3) else 0]
        return delays + [self.rng.random() * LONGEST_DELAY] * self._strikes("repeated update", 3)


class UnrulyTelegram(Unruly, TelegramStandIn):
    errors = (
        *((400, f"Bad Request: {text}", {}) for text in ("message to edit not found", "message can't be edited")),
        *((400, f"Bad Request: {text}", {}) for text in ("chat not found", "message thread not found", "TOPIC_CLOSED")),
        (400, "Bad Request: not enough rights to send text messages to the chat", {}),
        *((403, f"Forbidden: {text}", {}) for text in ("bot was blocked", "bot was kicked", "user is deactivated")),
        (429, "Too Many Requests: retry after 5", {"retry_after": 5}),
        (502, "Bad Gateway", {}),
    )

    def _enqueue(self, update):
        enqueue, update = super()._enqueue, {"update_id": next(self._update_ids), **update}
        for delay in self._delays():
            asyncio.get_running_loop().call_later(delay, enqueue, update)

    async def push(self, raw_update):
        self._enqueue(raw_update)

    async def _poll(self, params, link):
        if self._strikes("conflict", 0.1):
            raise Refused(409, "Conflict: terminated by other getUpdates request")
        batch = await super()._poll(params, link)
        if self._strikes("lost batch", 0.1):
            raise ConnectionAbortedError
        return batch

    @property
    def backlog(self):
        return len(self._posts) + sum(not delivery.fetched for delivery in self._pending)


class UnrulyDiscord(Unruly, DiscordStandIn):
    response_seconds = DiscordStandIn.response_seconds * SPEED
    errors = (
        (404, "Unknown Message", {"code": 10008}),
        (404, "Unknown Channel", {"code": 10003}),
        (404, "Unknown Webhook", {"code": 10015}),
        (401, "Invalid Webhook Token", {"code": 50027}),
        (403, "Missing Access", {"code": 50001}),
        (403, "Missing Permissions", {"code": 50013}),
        (400, "Thread is archived", {"code": 50083}),
        (429, "Too many edits to old messages", {"code": 30046, "retry_after": 0.2, "global": False}),
        (429, "You are being rate limited.", {"retry_after": 0.2, "global": False}),
        (429, "You are being rate limited globally.", {"retry_after": 0.2, "global": True}),
        (502, "Bad Gateway", {}),
    )

    def _respond(self, token, kind, body, files):
        """The three seconds include the delays made here and the bot's restarts, so a late answer is only counted."""
        try:
            return super()._respond(token, kind, body, files)
        except Refused as refusal:
            if refusal.violation and refusal.details["code"] == 10062:
                refusal.violation = False
                self.caused["three seconds passed"] += 1
            raise

    async def _deliver(self, interaction):
        """An interaction that finds no connection is lost, as on Discord."""
        for delay in self._delays():
            await asyncio.sleep(delay)
            with suppress(AssertionError, ConnectionError):
                await self.push(interaction.event)
        if self._sessions and self._strikes("dropped gateway", 0.02):
            self.rng.choice(self._sessions)[1].abort()
