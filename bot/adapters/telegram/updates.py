"""Telegram's updates: fetching them by long polling, and reading them as commands and presses."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from telegram.error import Conflict, TimedOut

from bot.adapters.telegram.account import Account
from bot.adapters.telegram.api import Api, Json
from bot.commands import typed
from bot.commands.files import LONE_FILE, Attachment
from bot.commands.requests import Command, Press
from bot.storage.models.chats import Place, Section, User

NAME = "telegram"
KINDS = ["message", "callback_query", "inline_query", "my_chat_member"]
REPLIES_TO = "replies to "
"""With a message's id, the `Place.thread` of the comments under it. A topic's is the id alone."""
_SUPERGROUP_IDS = 10**12
"""A supergroup's id is its number in links, plus this, negated."""


def press(update: Json) -> Press | None:
    query = update["callback_query"]
    # An inline message's chat is withheld. But every press in one chat has the same `chat_instance`.
    inline_address = f"inline {query.get('chat_instance')}"
    if message := query.get("message"):
        where, pressed = place(message), str(message["message_id"])
    elif pressed := query.get("inline_message_id", ""):
        where = Place(NAME, inline_address, private=False, inline=True)
    else:
        return None
    return Press(
        origin=query["id"],
        order=update["update_id"],
        user=user(query["from"]),
        place=where,
        message=pressed,
        section=_topic(message) if message else None,
        admin=None,
        data=query.get("data", ""),
        inline_address=inline_address if message else None,
    )


def command(update: Json, me: Account, api: Api) -> Command | None:
    message = update["message"]
    where = place(message)
    text, friend = _without_friend(message, me)
    found = typed.read(text, private=where.private, bot_username=me.username) if text else None
    if "forward_origin" in message:
        # It is never a command, but in private it may be a friend's invitation.
        found = ("", text) if where.private and text else None
    if where.private and _document(message) and not (found and text.lstrip().startswith("/") and found[0]):
        found = LONE_FILE, ""
    if found is None:
        return None
    replied = _replied(message)
    document = _document(message) or _document(replied or {})
    author = user(replied["from"]) if replied and "from" in replied and "sender_chat" not in replied else None
    return Command(
        origin=_origin(update, message, me),
        order=update["update_id"],
        user=user(message["from"]),
        place=where,
        message=str(message["message_id"]),
        section=_topic(message),
        # An anonymous admin writes as the group itself. Anyone can write as a channel of their own.
        admin=message["sender_chat"]["id"] == message["chat"]["id"] if "sender_chat" in message else None,
        name=found[0],
        text=found[1],
        friend=friend,
        replied_user=author if author and author.id != me.id else None,
        replied_message=str(replied["message_id"]) if replied else None,
        attachment=_attachment(document, api) if document else None,
        anonymous="sender_chat" in message,
    )


def has_joined(change: Json) -> bool:
    """Whether a change to the bot's membership is its being added to a group."""
    joined = not _is_member(change["old_chat_member"]) and _is_member(change["new_chat_member"])
    return joined and change["chat"]["type"] in ("group", "supergroup")


def place(message: Json) -> Place:
    chat = message["chat"]
    thread = None
    if first := message.get("message_thread_id"):
        # A reply to a comment cannot be told from any other reply in a supergroup, so all are treated as comments.
        thread = str(first) if message.get("is_topic_message") else f"{REPLIES_TO}{first}"
    return Place(NAME, str(chat["id"]), chat["type"] == "private", thread)


def _topic(message: Json) -> Section | None:
    """A forum's General topic is number 1, though its messages name none."""
    if not message["chat"].get("is_forum"):
        return None
    topic = str(message["message_thread_id"] if message.get("is_topic_message") else 1)
    return Section(topic, f"https://t.me/c/{-message['chat']['id'] - _SUPERGROUP_IDS}/{topic}")


def user(described: Json) -> User:
    name = " ".join(filter(None, (described["first_name"], described.get("last_name"))))
    return User(
        str(described["id"]), name, described.get("username"), described.get("language_code"), described["is_bot"]
    )


def text_of(message: Json) -> str:
    """A document's caption counts, and no other."""
    return str(message.get("caption" if _document(message) else "text", ""))


def _document(message: Json) -> Json | None:
    """An animation is described as a document too."""
    return None if "animation" in message else message.get("document")


def _attachment(document: Json, api: Api) -> Attachment:
    return Attachment(
        document.get("file_name", ""), document.get("file_size"), partial(api.download, document["file_id"])
    )


def _origin(update: Json, event: Json, me: Account) -> str:
    """Each bot numbers its own updates, and starts again at random after a week with none."""
    return f"{me.id}:{update['update_id']}:{event['date']}"


def _is_member(member: Json) -> bool:
    return bool(member.get("is_member", member["status"] not in ("left", "kicked")))


def _replied(message: Json) -> Json | None:
    """Every message looks like a reply: in a topic to the topic's first, and among comments to the channel's post."""
    replied: Json | None = message.get("reply_to_message")
    if replied and message.get("is_topic_message") and replied["message_id"] == message["message_thread_id"]:
        return None
    return None if replied and replied.get("is_automatic_forward") else replied


def _without_friend(message: Json, me: Account) -> tuple[str, User | None]:
    """Take out a mention that says who it is: of someone with no username, or of a bot, whose name must end so."""
    text = text_of(message)
    units = text.encode("utf-16-le", "surrogatepass")
    for entity in message.get("caption_entities" if _document(message) else "entities", ()):
        start, end = 2 * entity["offset"], 2 * (entity["offset"] + entity["length"])
        named = units[start:end].decode("utf-16-le", "replace")
        if entity["type"] == "text_mention":
            friend = user(entity["user"])
        elif entity["type"] == "mention" and named.lower() == f"@{me.username.lower()}":
            friend = User(me.id, named, me.username, is_bot=True)
        elif entity["type"] == "mention" and named.lower().endswith("bot"):
            friend = User(named, named, is_bot=True)
        else:
            continue
        return (units[:start] + units[end:]).decode("utf-16-le", "replace"), friend
    return text, None


logger = logging.getLogger(__name__)

POLL_SECONDS = 10
GRACE_SECONDS = 5
"""A poll that is so much overdue has hung."""
FULL_BATCH = 100


class Polling:
    """Not the library's updater, which confirms updates before they are handled, and so loses a press in a crash.

    It also polls for ever on an update that it cannot parse.
    """

    def __init__(self, api: Api, take: Callable[[list[Json]], Awaitable[bool]]) -> None:
        """`take` returns False to leave the updates with Telegram."""
        self._api = api
        self._take = take
        self._offset = 0

    async def attend(self, connected: bool) -> bool:
        """Handle one batch, and tell whether presses are arriving without delay.

        The next poll confirms the batch, by which time all of it is on disk.
        """
        try:
            batch = await self._fetch(POLL_SECONDS if connected else 0)
        except Conflict as error:
            if "webhook" not in error.message.lower():
                raise Conflict("another copy of the bot is using this token; stop one of them") from None
            logger.warning("Removing a Telegram webhook, since TELEGRAM_WEBHOOK_URL is not set")
            await self._api.call("deleteWebhook")
            return False
        if batch and await self._take(batch):
            self._offset = max(update.get("update_id", 0) for update in batch) + 1
        return connected or len(batch) < FULL_BATCH

    async def _fetch(self, seconds: int) -> list[Json]:
        wanted = {"offset": self._offset, "limit": FULL_BATCH, "allowed_updates": KINDS}
        try:
            async with asyncio.timeout(POLL_SECONDS + GRACE_SECONDS):
                return list(await self._api.call("getUpdates", timeout=seconds, **wanted))
        except TimeoutError:
            raise TimedOut from None
