"""The stand-ins at their worst: updates are repeated, delayed and reordered, and calls fail in every known way."""

import asyncio
from collections import Counter, deque
from contextlib import contextmanager, suppress

from tests.soak.worker import SPEED, WRITE_SECONDS
from tests.standins.chat import Refused, User
from tests.standins.discord import TOKEN_SECONDS, DiscordStandIn
from tests.standins.telegram import TelegramStandIn

LONGEST_DELAY = 0.3
WAKING_SECONDS = 0.01
"""Those who wait for a change look no more often, however many calls come."""


class Unruly:
    """`errors` lists the replies that may take the place of a send or an edit."""

    def __init__(self, now):
        super().__init__(now)
        self.trouble = 0.0
        """The chance of each kind of trouble, at each call and update."""
        self.caused = Counter()
        self.on_refusal = lambda chat: None
        self.latest = {}
        """When each thing that might explain a flood last happened."""
        self.down_since, self.downtime = None, []
        """The spells from a lone worker's death until the next one asked for presses."""
        self._waking = False
        self._awaited, self._late = {}, set()
        self._made = deque()
        """When each press or command was made, and its key."""

    async def answered(self, reply):
        """Wait for the bot's first attempt at answering a press."""
        if not reply.attempts:
            self._awaited[id(reply)] = attempt = asyncio.get_running_loop().create_future()
            try:
                async with asyncio.timeout(self.patience):
                    await attempt
            except TimeoutError:
                raise AssertionError("no answer came") from None
            finally:
                del self._awaited[id(reply)]

    def give_up(self):
        """Wait for none of the answers that are due, as they have died with the bot."""
        for attempt in self._awaited.values():
            if not attempt.done():
                attempt.set_result(None)

    def let_go(self):
        """Forget the presses and commands that can no longer be answered."""
        while self._made and self._made[0][0] < self.now() - self.remembered_seconds:
            self._forget(self._made.popleft()[1])

    def _attempted(self, reply):
        if reply:
            reply.attempted_at = self.now()
        if (attempt := self._awaited.get(id(reply))) and not attempt.done():
            attempt.set_result(None)

    def _connected(self):
        if self.down_since:
            self.downtime.append((self.down_since, self.now()))
            self.down_since = None

    def _notify(self):
        if not self._waking:
            self._waking = True
            asyncio.get_running_loop().call_later(WAKING_SECONDS, self._wake)

    def _wake(self):
        self._waking = False
        super()._notify()

    def _pace(self, budget, *rules):
        try:
            super()._pace(budget, *rules)
        except Refused as refusal:
            since = {"its last write": self._calls[budget][-1], **self.latest}
            refusal.reason += "".join(f"; {self.now() - at:.2f} s after {what}" for what, at in since.items())
            raise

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
        if hangs:
            self.latest["a time-out"] = self.now()
        response = None if hangs and self.rng.random() < 0.5 else await super()._handle(request)
        if hangs:
            await asyncio.sleep(10 * WRITE_SECONDS)
        return response

    @contextmanager
    def _noting_refusal(self, chat):
        try:
            yield
        except Refused as refusal:
            if refusal.status not in (429, 502):
                self.on_refusal(chat)
            raise

    def _delays(self):
        """How long to hold back each copy of an update."""
        delays = [self.rng.random() * LONGEST_DELAY if self._strikes("delayed update", 3) else 0]
        return delays + [self.rng.random() * LONGEST_DELAY] * self._strikes("repeated update", 3)


class UnrulyTelegram(Unruly, TelegramStandIn):
    remembered_seconds = 300
    errors = (
        *((400, f"Bad Request: {text}", {}) for text in ("message to edit not found", "message can't be edited")),
        *((400, f"Bad Request: {text}", {}) for text in ("chat not found", "message thread not found", "TOPIC_CLOSED")),
        (400, "Bad Request: not enough rights to send text messages to the chat", {}),
        *((403, f"Forbidden: {text}", {}) for text in ("bot was blocked", "bot was kicked", "user is deactivated")),
        (429, "Too Many Requests: retry after 5", {"retry_after": 5}),
        (502, "Bad Gateway", {}),
    )

    def user(self, name, username=None, language="en", bot=False):
        """Ids are as long as Telegram's can be, so that no other number in a file is taken for one."""
        user = User(4 * 10**15 + next(self._ids), name, username, language, bot)
        self._users[user.id] = user
        return user

    def tap(self, user, message, button):
        query = super().tap(user, message, button)
        self._made.append((self.now(), query.id))
        return query

    def _forget(self, key):
        del self._queries[key]

    def _answer(self, params):
        self._attempted(self._queries.get(params["callback_query_id"]))
        super()._answer(params)

    def _send(self, params, *rest):
        with self._noting_refusal(self._chats.get(int(params["chat_id"]))):
            return super()._send(params, *rest)

    def _edit(self, method, params, uploads):
        with self._noting_refusal(self._chats.get(int(params.get("chat_id", 0)))):
            return super()._edit(method, params, uploads)

    def _enqueue(self, update):
        enqueue, update = super()._enqueue, {"update_id": next(self._update_ids), **update}
        for delay in self._delays():
            asyncio.get_running_loop().call_later(delay, enqueue, update)

    async def push(self, raw_update):
        """It waits for the bot to fetch what has come so far, which may not include an update that is held back."""
        self._enqueue(raw_update)
        pending = list(self._pending)
        await self.until(lambda: all(each.fetched or each.confirmed for each in pending))

    async def _poll(self, params, link):
        self._connected()
        if self._strikes("conflict", 0.02):
            raise Refused(409, "Conflict: terminated by other getUpdates request")
        batch = await super()._poll(params, link)
        if self._strikes("lost batch", 0.02):
            raise ConnectionAbortedError
        return batch

    @property
    def backlog(self):
        return len(self._posts) + sum(not delivery.fetched for delivery in self._pending)


class UnrulyDiscord(Unruly, DiscordStandIn):
    remembered_seconds = TOKEN_SECONDS + 60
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

    def _forget(self, key):
        del self._interactions[key]
        self._calls.pop(key, None)

    def _ready_json(self):
        self._connected()
        return super()._ready_json()

    def _write(self, message, *rest, **how):
        with self._noting_refusal(message.chat):
            super()._write(message, *rest, **how)

    def _respond(self, token, kind, body, files):
        """The three seconds include the delays made here and the bot's restarts, so a late answer is only counted."""
        self._attempted(self._interactions[token])
        try:
            return super()._respond(token, kind, body, files)
        except Refused as refusal:
            if refusal.violation and refusal.details["code"] == 10062:
                refusal.violation = False
                self.caused["three seconds passed"] += 1
            raise

    async def _deliver(self, interaction):
        """It does not wait. An interaction that finds no connection is lost, as on Discord."""
        event = interaction.event
        interaction.event = {key: event[key] for key in ("id", "type", "token")}
        self._made.append((self.now(), event["token"]))
        for delay in self._delays():
            if delay:
                self._late.add(task := asyncio.create_task(self._push_after(delay, event)))
                task.add_done_callback(self._late.discard)
            else:
                await self._push_after(0, event)
        if self._sessions and self._strikes("dropped gateway", 0.005):
            self.rng.choice(self._sessions)[1].abort()

    async def _push_after(self, delay, event):
        if delay:
            await asyncio.sleep(delay)
        with suppress(AssertionError, ConnectionError):
            await self.push(event)
