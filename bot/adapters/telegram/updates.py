"""Telegram's updates, read as commands and presses."""

from bot.adapters.telegram.api import Json
from bot.commands import typed
from bot.commands.requests import Command, Press
from bot.storage.models import Place, User

NAME = "telegram"
KINDS = ["message", "callback_query", "inline_query"]


def press(update: Json) -> Press | None:
    query = update["callback_query"]
    if message := query.get("message"):
        where, pressed = place(message), str(message["message_id"])
    elif pressed := query.get("inline_message_id", ""):
        # The chat's id is withheld, but all of its inline messages have one `chat_instance`, and so one flood budget.
        where = Place(NAME, f"inline {query['chat_instance']}", private=False, inline=True)
    else:
        return None
    return Press(
        origin=query["id"],
        order=update["update_id"],
        user=user(query["from"]),
        place=where,
        message=pressed,
        data=query.get("data", ""),
    )


def command(update: Json, me: User) -> Command | None:
    message = update["message"]
    where = place(message)
    text, friend = _without_friend(message)
    found = typed.read(text, private=where.private, bot_username=me.username or "") if text else None
    if found is None or "forward_origin" in message:
        return None
    replied = _replied(message)
    author = user(replied["from"]) if replied and "from" in replied and "sender_chat" not in replied else None
    return Command(
        # Each bot numbers its own updates, and starts again at random after a week with none.
        origin=f"{me.id}:{update['update_id']}:{message['date']}",
        order=update["update_id"],
        user=user(message["from"]),
        place=where,
        message=str(message["message_id"]),
        name=found[0],
        text=found[1],
        friend=friend,
        replied_user=author if author and author.id != me.id else None,
        replied_message=str(replied["message_id"]) if replied else None,
        anonymous="sender_chat" in message,
    )


def place(message: Json) -> Place:
    chat = message["chat"]
    thread = str(message["message_thread_id"]) if message.get("is_topic_message") else None
    return Place(NAME, str(chat["id"]), chat["type"] == "private", thread)


def user(described: Json) -> User:
    name = " ".join(filter(None, (described["first_name"], described.get("last_name"))))
    return User(
        str(described["id"]), name, described.get("username"), described.get("language_code"), described["is_bot"]
    )


def _replied(message: Json) -> Json | None:
    """In a topic, every message looks like a reply to the topic's first."""
    replied: Json | None = message.get("reply_to_message")
    if replied and message.get("is_topic_message") and replied["message_id"] == message["message_thread_id"]:
        return None
    return replied


def _without_friend(message: Json) -> tuple[str, User | None]:
    """Take out a mention that says who it is: of someone with no username, or of a bot, whose name must end so."""
    text: str = message.get("text", "")
    units = text.encode("utf-16-le", "surrogatepass")
    for entity in message.get("entities", ()):
        start, end = 2 * entity["offset"], 2 * (entity["offset"] + entity["length"])
        named = units[start:end].decode("utf-16-le", "replace")
        if entity["type"] == "text_mention":
            friend = user(entity["user"])
        elif entity["type"] == "mention" and named.lower().endswith("bot"):
            friend = User(named, named, is_bot=True)
        else:
            continue
        return (units[:start] + units[end:]).decode("utf-16-le", "replace"), friend
    return text, None
