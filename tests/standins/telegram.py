"""A stand-in for Telegram's Bot API, with the people who use it."""

import asyncio
import itertools
import json
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace

import aiohttp
import regex
from aiohttp import web
from yarl import URL

from tests.standins import limits, markdown
from tests.standins.chat import Answer, Button, Chat, Message, Refused, StandIn, Upload, User, read_form
from tests.standins.limits import require, utf16_length

ANONYMOUS = User(1087968824, "Group", "GroupAnonymousBot", bot=True)
CHANNEL_POSTER = User(777000, "Telegram")
PRESS_SECONDS = 150  # Telegram drops a press that it could not deliver in this time.
PROMPT_SECONDS = 5  # A message so soon after a command or press in its chat is an answer.
COLOURS = {"primary": "blue", "success": "green", "danger": "red"}
USERNAME = regex.compile(r"(?<!\w)@([A-Za-z0-9_]+)")
PLAIN_FIELDS = {"text", "caption", "callback_query_id", "url", "language_code", "parse_mode", "photo", "animation"}


@dataclass(eq=False)
class TelegramMessage(Message):
    home: dict = field(default_factory=dict, repr=False)  # The chat as it was at posting, before any upgrade.
    content: tuple = field(default=(), repr=False)
    inline_id: str | None = None


@dataclass
class Query:
    answer: Answer = field(default_factory=Answer)
    attempts: int = 0
    closed: bool = False
    id: str = ""
    acknowledged: bool = False


@dataclass(eq=False)
class Delivery:
    update: dict
    since: float = 0
    fetched: bool = False
    confirmed: bool = False


class TelegramStandIn(StandIn):
    name = "telegram"
    first_id = 5_000_000_000  # Real ids have outgrown 32 bits.

    def __init__(self, now):
        super().__init__(now)
        self.commands = {}  # By language, with any scope but the default in front.
        self._founder = self.user("Elk")
        self._update_ids = itertools.count(1)
        self._message_ids = defaultdict(lambda: itertools.count(1))
        self._pending = []
        self._last = None
        self._queries = {}
        self._wanted = set()
        self._inline_results = {}
        self._inline_messages = {}
        self._messages = {}  # The bot's, by (chat id, message id).
        self._places = {}  # The chat or topic of anyone's message, by the same key.
        self._started = set()
        self._supergroups = set()
        self._forums = set()
        self._one_to_ones = set()
        self._shut = {}  # The refusal that every write gets, by chat id.
        self._closed_topics = set()
        self._without_photos = set()
        self._without_files = set()
        self._comments = {}  # The id of the channel's post that each lies under.
        self._unheard = set()  # The groups whose bare commands go to another bot.
        self._refusals = {}
        self.delivery_error = {}
        self._poller = None
        self.calls = Counter()
        self.polls_hang = self.has_main_app = False
        self.refuses_blank_labels = False
        self.counts_unprompted = False  # A test that skips pauses would make a paced stream look like a burst.
        self._heard_at = {}
        self._posts = set()
        self.webhook = None
        self.balancer = []
        """Addresses that share the webhook's traffic at random, in place of its own."""

    async def start(self):
        self._session = aiohttp.ClientSession()
        await super().start()

    async def stop(self):
        for task in self._posts:
            task.cancel()
        await self._session.close()
        await super().stop()

    @property
    def token(self):
        return f"{self.me.id}:stand-in-token-{'x' * 20}"

    @property
    def settings(self):
        return {"TELEGRAM_TOKEN": self.token, "TELEGRAM_API_URL": f"http://{self.address}"}

    @property
    def backlog(self):
        return len(self._pending)

    # What people do

    def group(self):
        return self._open(Chat(-next(self._ids)))

    def topic(self, group):
        self._supergroups.add(group.id)
        self._forums.add(group.id)
        topic = Chat(group.id, parent=group)
        topic.thread = self._next_message_id(topic)
        return topic

    def one_to_one(self):
        """Two people's own chat, for inline messages. Each person's presses bring a different `chat_instance`."""
        chat = Chat(-next(self._ids))
        self._one_to_ones.add(chat)
        return chat

    def comments(self, group):
        """The comments under a new post of the channel whose discussion group this is."""
        self._supergroups.add(group.id)
        comments = Chat(group.id, parent=group)
        self._comments[comments] = self._next_message_id(comments)
        return comments

    async def add_bot(self, user, group, was="left", becomes="member"):
        """Add it beside another bot, which gets the bare commands until ours has written."""
        self._unheard.add(group.id)
        self._shut.pop(group.id, None)
        old, new = ({"user": _user_json(self.me), "status": status} for status in (was, becomes))
        change = {"chat": self._chat_json(group), "from": _user_json(user), "date": int(self.now())}
        if self._wants("my_chat_member"):
            await self.push({"my_chat_member": change | {"old_chat_member": old, "new_chat_member": new}})

    def menu(self, user, chat):
        """The commands that a person is offered: the first list that there is, and that one alone."""
        scopes = ["all_chat_administrators"] * (user in self.admins) + ["all_group_chats"]
        scopes = ["all_private_chats"] if chat.user else scopes
        keys = [f"{scope} {code}".strip() for scope in (*scopes, "") for code in (user.language, "")]
        return next((self.commands[key] for key in keys if self.commands.get(key)), [])

    def rename_bot(self, username):
        self.me = self._users[self.me.id] = replace(self.me, username=username)

    def refuse(self, method, status, reason, times=1, **details):
        """Give the next calls of one method this error."""
        self._refusals[method] = [Refused(status, reason, **details)] * times

    def set_webhook(self, webhook):
        """Set it, or with None delete it, as anyone who has the token can."""
        self.webhook, self.delivery_error = webhook, {}
        for task in self._posts:
            task.cancel()
        if webhook:
            for delivery in self._pending:
                self._spawn(self._post(delivery))
        self._notify()

    def shut_out(self, chat):
        """Kick the bot from a group, or block it in a private chat."""
        self._shut[chat.id] = Refused(403, "Forbidden: bot was blocked by the user") if chat.user else self._blocked()

    def delete_topic(self, topic):
        """Its messages go with it."""
        for message in list(topic.messages):
            self.delete(message)
        self._places = {key: place for key, place in self._places.items() if place is not topic}

    def close_topic(self, topic):
        """Nothing more can be posted there."""
        self._closed_topics.add(topic)

    def switch_off_topics(self, group):
        """Their messages can still be edited, and a reply to one lands in the group."""
        self._forums.discard(group.id)
        self._places |= {key: group for key, place in self._places.items() if place.parent is group}

    def forbid_photos(self, group):
        self._without_photos.add(group.id)

    def forbid_files(self, group):
        self._without_files.add(group.id)

    async def send_file(self, user, chat, upload, caption="", **extras):
        """Returns the message, which a command can reply to."""
        self._started.add(chat.id)
        message = self._said(user, chat) | {"document": self._document_json(upload), **extras}
        if caption:
            message["caption"] = caption
        if chat.user or caption.startswith("/"):  # Privacy mode hides the rest.
            await self.push({"message": message})
        return message

    def replace_bot(self):
        """Give `settings` another bot's token. Call it while the bot is stopped.

        The new bot is in the same chats. It numbers its updates, and its messages outside supergroups, afresh.
        """
        self.me = self.user("Tabletap", f"tabletap{len(self._users)}_bot", bot=True)
        self.commands = {}
        self.set_webhook(None)
        self._update_ids = itertools.count(1)
        self._pending, self._messages, self._inline_messages = [], {}, {}
        self._places = {key: place for key, place in self._places.items() if key[0] in self._supergroups}
        for chat_id in self._message_ids.keys() - self._supergroups:
            del self._message_ids[chat_id]

    async def command(self, user, chat, name, text="", options=None, reply_to=None, anonymous=False, edited=False):
        self._started.add(chat.id)
        if chat.id in self._unheard and "@" not in name:
            return Answer()
        message = self._said(ANONYMOUS if anonymous else user, chat)
        message |= _command_json(name, text, (options or {}).get("opponent"))
        if upload := (options or {}).get("file"):
            message |= {"caption": message.pop("text"), "caption_entities": message.pop("entities")}
            message["document"] = self._document_json(upload)
        if anonymous:
            message["sender_chat"] = message["chat"]
        if edited:
            message["edit_date"] = message["date"]
        if isinstance(reply_to, dict):
            message["reply_to_message"] = reply_to
        elif reply_to:
            theirs = isinstance(reply_to, User)
            quoted = self._said(reply_to, chat) | {"text": "Hello"} if theirs else self._message_json(reply_to)
            quoted.pop("reply_to_message", None)
            message["reply_to_message"] = quoted
            if chat.id in self._supergroups:
                message.setdefault("message_thread_id", quoted["message_id"])
        await self.push({"edited_message" if edited else "message": message})
        return Answer()

    async def press(self, user, message, button):
        query = self.tap(user, message, button)
        await self.until(lambda: query.attempts)
        return query.answer

    def tap(self, user, message, button):
        """Press without waiting for the answer."""
        query_id = str(next(self._ids))
        query = self._queries[query_id] = Query(id=query_id)
        inaccessible = {"message_id": message.id, "chat": message.home, "date": 0}
        callback = {
            "id": query_id,
            "from": _user_json(user),
            "chat_instance": str(message.chat.id * user.id if message.chat in self._one_to_ones else message.chat.id),
            "data": button.data,
        }
        if message.inline_id:
            callback["inline_message_id"] = message.inline_id
        else:
            callback["message"] = inaccessible if message.deleted else self._message_json(message)
        self._enqueue({"callback_query": callback})
        return query

    async def inline_query(self, user, text):
        """Type the bot's name and `text`, and return the results on offer."""
        assert self._wants("inline_query")
        query_id = str(next(self._ids))
        self._enqueue({"inline_query": {"id": query_id, "from": _user_json(user), "query": text, "offset": ""}})
        await self.until(lambda: query_id in self._inline_results)
        return self._inline_results[query_id]

    def send_inline(self, chat, result):
        """Send one of those results to a chat. The bot is told nothing."""
        message = TelegramMessage(next(self._ids), chat, inline_id=f"AgAAA{next(self._ids):x}")
        _draw(message, _content({**result, "text": result["input_message_content"]["message_text"]}, None))
        self._inline_messages[message.inline_id] = message
        chat.messages.append(message)
        return message

    def restore(self, chat, message_id, content):
        """A message that an earlier run of the bot left in a chat."""
        self._started.add(chat.id)
        self._ids = itertools.count(next(self._ids) + 1000)  # That run's presses had ids too.
        self._message_ids[chat.id] = itertools.count(max(message_id + 1, next(self._message_ids[chat.id])))
        message = self._messages[chat.id, message_id] = TelegramMessage(message_id, chat, home=self._chat_json(chat))
        _draw(message, tuple(content))
        chat.messages.append(message)
        return message

    async def push(self, raw_update):
        """Send any update, numbering it if it has no id, and wait until the bot confirms it."""
        delivery = self._enqueue(raw_update)
        await self.until(lambda: delivery.confirmed)

    async def redeliver(self):
        query = self._queries.get(self._last.get("callback_query", {}).get("id"), Query())
        attempts, delivery = query.attempts, self._enqueue(self._last)
        await self.until(lambda: delivery.confirmed or query.attempts > attempts)

    async def upgrade(self, group, announce=True):
        """Turn a group into a supergroup, which has a new id and numbers its messages afresh."""
        old_id, farewell = group.id, self._said(self._founder, group)
        group.id = -(10**12) - next(self._ids)
        self._supergroups.add(self._open(group).id)
        if announce:
            self._enqueue({"message": farewell | {"migrate_to_chat_id": group.id}})
            await self.push({"message": self._said(self._founder, group) | {"migrate_from_chat_id": old_id}})

    def drop_old_presses(self):
        self._pending = [
            each
            for each in self._pending
            if "callback_query" not in each.update or self.now() - each.since < PRESS_SECONDS
        ]

    def _wants(self, kind):
        return kind in (self.webhook["allowed_updates"] if self.webhook else self._wanted)

    def _enqueue(self, update):
        self._last = update if "update_id" in update else {"update_id": next(self._update_ids), **update}
        if message := update.get("callback_query", update).get("message"):
            self._heard_at[message.get("chat", {}).get("id")] = self.now()
        delivery = Delivery(self._last, self.now())
        self._pending.append(delivery)
        if self.webhook:
            self._spawn(self._post(delivery))
        self._notify()
        return delivery

    def _spawn(self, work):
        self._posts.add(task := asyncio.create_task(work))
        task.add_done_callback(self._posts.discard)

    async def _post(self, delivery):
        """Until it is taken or dropped."""
        while delivery in self._pending:
            address = self.rng.choice(self.balancer or [self.webhook["url"]])
            headers = {"X-Telegram-Bot-Api-Secret-Token": self.webhook["secret_token"]}
            try:
                async with self._session.post(address, json=delivery.update, headers=headers) as response:
                    error = f"Wrong response from the webhook: {response.status} {response.reason}"
                    delivery.confirmed = response.ok
            except aiohttp.ClientError:
                error = "Connection refused"
            if delivery.confirmed:
                self._pending = [each for each in self._pending if each is not delivery]
            else:
                self.delivery_error = {"last_error_date": int(self.now()), "last_error_message": error}
            self._notify()
            await asyncio.sleep(0.05)

    def _listening(self):
        return self._registered if self.webhook else super()._listening()

    # What the bot calls

    async def _serve(self, request):
        if request.path.startswith(f"/file/bot{self.token}/documents/"):
            return await self._download(request.path.rpartition("/")[2])
        token, _, method = request.path.removeprefix("/bot").partition("/")
        if token != self.token:
            raise Refused(401, "Unauthorized")
        params, uploads = await _read(request)
        require(not params.get("parse_mode"), "this stand-in reads entities, not parse_mode")
        self.calls[method] += 1
        if self._refusals.get(method):
            raise self._refusals[method].pop()
        result = True
        match method:
            case "getMe":
                self._registered, result = False, _user_json(self.me) | {"has_main_web_app": self.has_main_app}
            case "setWebhook":
                _check_webhook(params)
                self.set_webhook(params)
                self._registered = True
            case "getWebhookInfo":
                result = {"url": "", "pending_update_count": len(self._pending), **self.delivery_error}
                result |= {key: self.webhook[key] for key in ("url", "allowed_updates") if self.webhook}
            case "deleteWebhook":
                self.set_webhook(None)
                if params.get("drop_pending_updates"):
                    self._pending.clear()
            case "getMyCommands":
                result = self.commands.get(_menu_key(params), [])
            case "setMyCommands":
                self._set_commands(params)
            case "getUpdates":
                result = await self._poll(params, request.transport)
            case "sendMessage":
                result = self._send({"text": ""} | params, None)
            case "sendPhoto" | "sendAnimation":
                kind = method.removeprefix("send").lower()
                result = self._send(params, _upload(uploads, params.get(kind, kind), kind))
            case "getChatAdministrators":
                require(not self._chat(params).user, "there are no administrators in the private chat")
                result = [{"status": "administrator", "user": _user_json(user)} for user in self.admins]
            case "sendDocument":
                require(uploads["document"][1], "file must be non-empty")
                result = self._send(params, None, uploads["document"])
            case "getFile":
                if len(self._uploads[params["file_id"]].content) > 20 << 20:
                    raise Refused(400, "Bad Request: file is too big")
                result = {"file_id": params["file_id"], "file_unique_id": "file"}
                result["file_path"] = f"documents/{params['file_id']}"
            case "answerInlineQuery":
                self._offer(params)
            case "editMessageText" | "editMessageCaption" | "editMessageMedia":
                result = self._edit(method, params, uploads)
            case "deleteMessage":
                self.delete(self._find(params, "delete"))
            case "answerCallbackQuery":
                self._answer(params)
            case _:
                raise Refused(404, "Not Found", violation=True)
        return web.json_response({"ok": True, "result": result})

    def _set_commands(self, params):
        language = params.get("language_code") or ""
        require(regex.fullmatch("([a-z]{2})?", language), "invalid language code specified")
        limits.check_telegram_menu(params["commands"])
        self.commands[_menu_key(params)] = params["commands"]

    def _offer(self, params):
        results = params["results"]
        require(len({result["id"] for result in results}) == len(results) <= 50, "up to 50 results, with unique ids")
        require(params.get("is_personal") or params.get("cache_time") == 0, "others would be shown these results")
        for result in results:
            require(result["type"] == "article" and result["title"], "an article needs a title")
            require(result.get("reply_markup"), "without a keyboard the message can never be edited")
            limits.check_telegram({**result, "text": result["input_message_content"]["message_text"]})
        self._inline_results[params["inline_query_id"]] = results

    async def _poll(self, params, link):
        if self.webhook:
            raise Refused(409, "Conflict: can't use getUpdates method while webhook is active")
        self._wanted = set(params.get("allowed_updates") or [])
        require({"message", "callback_query"} <= self._wanted, "allowed_updates must name messages and presses")
        for delivery in self._pending:
            # A repeated update lies below the offset from the start, so it must go out before it can be confirmed.
            delivery.confirmed = delivery.fetched and delivery.update["update_id"] < (params.get("offset") or 0)
        self._pending = [delivery for delivery in self._pending if not delivery.confirmed]
        self._poller = poller = object()
        if params.get("timeout"):
            self._link, self._registered = link, True
        self._notify()
        with suppress(TimeoutError):
            async with asyncio.timeout(params.get("timeout") or 0):
                await self._wait(lambda: self._pending or self.webhook or self._poller is not poller)
        await self._wait(lambda: not self.polls_hang)
        if self.webhook:
            raise Refused(409, "Conflict: terminated by setWebhook request")
        if self._poller is not poller:
            raise Refused(409, "Conflict: terminated by other getUpdates request")
        batch = self._pending[: params.get("limit") or 100]
        for delivery in batch:
            delivery.fetched = True
        return [delivery.update for delivery in batch]

    def _check(self, params):
        limits.check_telegram(params)
        labels = [button["text"] for row in limits.telegram_keyboard(params) for button in row]
        if self.refuses_blank_labels and "\u2800" in labels:
            raise Refused(400, "Bad Request: BUTTON_TEXT_INVALID")

    def _send(self, params, picture, file=None):
        self._check(params)
        chat = self._destination(params)
        if chat in self._closed_topics:
            raise Refused(400, "Bad Request: TOPIC_CLOSED")
        if picture and chat.id in self._without_photos:
            kind = "animations" if picture.startswith(b"GIF") else "photos"
            raise Refused(400, f"Bad Request: not enough rights to send {kind} to the chat")
        if file and chat.id in self._without_files:
            raise Refused(400, "Bad Request: not enough rights to send documents to the chat")
        with self._writing():
            self._spend(chat)
            if self.counts_unprompted and self.now() - self._heard_at.get(chat.id, 0) > PROMPT_SECONDS:
                self._pace("unprompted", (30, 1))
            message = TelegramMessage(self._next_message_id(chat), chat, file=file, home=self._chat_json(chat))
            _draw(message, _content(params, picture))
            message.pinged = self._pinged(*limits.telegram_text(params))
            self._messages[chat.id, message.id] = message
            self._unheard.discard(chat.id)
            chat.messages.append(message)
            self.on_draw(message)
        return self._message_json(message)

    def _edit(self, method, params, uploads):
        self._check(params)
        message = self._find(params, "edit")
        require(not (message.inline_id and uploads), "no file can be uploaded for an inline message")
        if method == "editMessageText" and (message.picture or message.file):
            raise Refused(400, "Bad Request: there is no text in the message to edit")
        if method == "editMessageCaption" and message.picture is None:
            raise Refused(400, "Bad Request: there is no caption in the message to edit")
        media = params.get("media")
        picture = _upload(uploads, media["media"], media["type"]) if method == "editMessageMedia" else message.picture
        if uploads and message.chat.id in self._without_photos:
            raise Refused(400, "Bad Request: CHAT_SEND_PHOTOS_FORBIDDEN")
        content = _content(params, picture)
        if content == message.content:
            raise Refused(400, "Bad Request: message is not modified")
        with self._writing():
            self._spend(message.chat)
            _draw(message, content)
            message.edits += 1
            self.on_draw(message)
        return True if message.inline_id else self._message_json(message)

    def _answer(self, params):
        query = self._queries.get(params["callback_query_id"], Query(closed=True))
        query.attempts += 1
        text = params.get("text") or ""
        require(utf16_length(text) <= 200, "an answer holds 200 characters")
        too_old, query.closed = query.closed or self._is_late(), True
        if too_old:
            raise Refused(400, "Bad Request: query is too old and response timeout expired or query ID is invalid")
        query.acknowledged = True
        query.answer = Answer(text, bool(params.get("show_alert")), params.get("url"))

    def _chat(self, params):
        chat_id = int(params["chat_id"])
        if chat_id in self._shut:
            raise self._shut[chat_id]
        if chat_id in self._users and chat_id not in self._started:
            raise Refused(403, "Forbidden: bot can't initiate conversation with a user")
        if chat_id not in self._chats:
            raise Refused(400, "Bad Request: chat not found")
        chat = self._chats[chat_id]
        if chat.id != chat_id:
            raise Refused(400, "Bad Request: group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.id)
        return chat

    def _destination(self, params):
        """The chat or topic where a new message lands: a reply stays with the message that it quotes."""
        chat = self._chat(params)
        if thread := params.get("message_thread_id"):
            chat = self._places.get((chat.id, thread))
            if chat is None or chat.thread != thread:
                raise Refused(400, "Bad Request: message thread not found")
        if reply := params.get("reply_parameters"):
            key = chat.id, reply["message_id"]
            if key in self._places and not (key in self._messages and self._messages[key].deleted):
                return self._places[key]
            if not reply.get("allow_sending_without_reply"):
                raise Refused(400, "Bad Request: message to be replied not found")
        return chat

    def _find(self, params, verb):
        if "inline_message_id" in params:
            require("chat_id" not in params, "an inline message has no chat")
            message = self._inline_messages.get(params["inline_message_id"])
            if message is None:
                raise Refused(400, "Bad Request: MESSAGE_ID_INVALID")
        else:
            key = self._chat(params).id, int(params["message_id"])
            message = self._messages.get(key)
            if message is None and key in self._places:
                raise Refused(400, f"Bad Request: message can't be {verb.removesuffix('e')}ed")
        if message is None or message.deleted:
            raise Refused(400, f"Bad Request: message to {verb} not found")
        return message

    def _spend(self, chat):
        self._pace(chat.id, *([(1, 1)] if chat.user else [(1, 1), (20, 60)]))

    def _pinged(self, text, entities):
        # Telegram looks for @words everywhere but inside code and links.
        opaque = [entity for entity in entities if entity["type"] in ("code", "pre", "text_link", "text_mention")]
        words = {
            found[1].lower()
            for found in USERNAME.finditer(text)
            if not any(0 <= utf16_length(text[: found.start()]) - each["offset"] < each["length"] for each in opaque)
        }
        by_name = {user.id for user in self._users.values() if (user.username or "").lower() in words}
        return by_name | {entity["user"]["id"] for entity in entities if entity["type"] == "text_mention"}

    # How things look on the wire

    def _error(self, refusal):
        body = {"ok": False, "error_code": refusal.status, "description": refusal.reason}
        if parameters := {key: value for key, value in refusal.details.items() if key != "code"}:
            body["parameters"] = parameters
        return web.json_response(body, status=refusal.status)

    def _blocked(self):
        return Refused(403, "Forbidden: bot was kicked from the group chat")

    def _private_id(self, user):
        return user.id

    def _next_message_id(self, chat):
        message_id = next(self._message_ids[chat.id])
        self._places[chat.id, message_id] = chat
        return message_id

    def _chat_json(self, chat):
        if chat.user:
            return {"id": chat.id, "type": "private", "first_name": chat.user.name}
        kind = "supergroup" if chat.id in self._supergroups else "group"
        return {"id": chat.id, "type": kind, "title": "Games"} | ({"is_forum": True} if chat.id in self._forums else {})

    def _said(self, user, chat, message_id=None):
        """A message from `user` with nothing in it yet."""
        base = {"chat": self._chat_json(chat), "date": max(1, int(self.now()))}  # Date 0 means inaccessible.
        if post := self._comments.get(chat):
            channel = {"id": -(10**12), "type": "channel", "title": "News"}
            forward = {"from": _user_json(CHANNEL_POSTER), "sender_chat": channel, "is_automatic_forward": True}
            base |= {"message_thread_id": post, "reply_to_message": base | forward | {"message_id": post}}
        elif chat.thread and chat.id in self._forums:
            base |= {"message_thread_id": chat.thread, "is_topic_message": True}
            opening = {"forum_topic_created": {"name": "Boards", "icon_color": 0x6FB9F0}}
            base["reply_to_message"] = base | opening | {"message_id": chat.thread, "from": _user_json(self._founder)}
        return base | {"message_id": message_id or self._next_message_id(chat), "from": _user_json(user)}

    def _document_json(self, upload):
        size = {"file_size": len(upload.content)} if upload.declared else {}
        return {"file_id": self._keep(upload), "file_unique_id": "file", "file_name": upload.name, **size}

    def _message_json(self, message):
        text, entities, keyboard, picture = message.content
        body = self._said(self.me, message.chat, message.id) | {"chat": message.home}
        if keyboard:
            body["reply_markup"] = {"inline_keyboard": keyboard}
        if message.file:
            return body | {"document": self._document_json(Upload(*message.file)), "caption": text}
        if picture is None:
            return body | {"text": text, "entities": entities}
        photo = {"file_id": "picture", "file_unique_id": "picture", "width": 1, "height": 1}
        return body | {"photo": [photo], "caption": text, "caption_entities": entities}


async def _read(request):
    if request.content_type == "application/json":
        return await request.json(), {}
    fields, uploads = await read_form(request)
    return {key: value if key in PLAIN_FIELDS else json.loads(value) for key, value in fields.items()}, uploads


def _menu_key(params):
    scope = params.get("scope", {"type": "default"})["type"]
    require(scope in ("default", "all_private_chats", "all_group_chats", "all_chat_administrators"), "no such scope")
    return f"{scope.removeprefix('default')} {params.get('language_code') or ''}".strip()


def _check_webhook(params):
    """Loopback passes, as it does on a Bot API server of one's own."""
    require(regex.fullmatch(r"[\w-]{1,256}", params["secret_token"]), "bad secret token")
    url = URL(params["url"])
    if url.host != "127.0.0.1" and url.scheme != "https":
        raise Refused(400, "Bad Request: bad webhook: An HTTPS URL must be provided for webhook")
    if url.host != "127.0.0.1" and url.port not in (80, 88, 443, 8443):
        raise Refused(400, "Bad Request: bad webhook: Webhook can be set up only on ports 80, 88, 443 or 8443")


def _upload(uploads, reference, kind):
    key = reference.removeprefix("attach://")
    require(key in uploads, f"no file was uploaded as {key!r}")
    require(uploads[key][1].startswith(b"GIF") == (kind == "animation"), f"the file is no {kind}")
    return uploads[key][1]


def _content(params, picture):
    text, entities = limits.telegram_text(params)
    return text.rstrip(), entities, limits.telegram_keyboard(params), picture


def _draw(message, content):
    message.content = content
    message.text, entities, keyboard, message.picture = content
    linked = bool(regex.search(markdown.LINK, message.text))
    message.styled = linked or any(entity["type"] not in ("mention", "text_mention") for entity in entities)
    launches = any("web_app" in key for row in keyboard for key in row)
    require(not launches or (message.chat and message.chat.user), "a web_app button outside the bot's private chat")
    message.rows = [
        [Button(key["text"], _target(key), COLOURS.get(key.get("style"))) for key in row] for row in keyboard
    ]


def _target(key):
    return key.get("callback_data") or key.get("web_app", key).get("url")


def _user_json(user):
    body = {"id": user.id, "is_bot": user.bot, "first_name": user.name}
    if not user.bot:
        body["language_code"] = "zh-hans" if user.language == "zh" else user.language
    return body | ({"username": user.username} if user.username else {})


def _command_json(name, text, opponent):
    def entity(kind, before, covered):
        return {"type": kind, "offset": utf16_length(before), "length": utf16_length(covered)}

    line = f"/{name} {text}".rstrip()
    if opponent and opponent.username:
        line += f" @{opponent.username}"
    entities = [entity("bot_command", "", f"/{name}")]
    entities += [entity("mention", line[: found.start()], found[0]) for found in USERNAME.finditer(line)]
    if opponent and not opponent.username:
        entities.append(entity("text_mention", f"{line} ", opponent.name) | {"user": _user_json(opponent)})
        line += f" {opponent.name}"
    return {"text": line, "entities": entities}
