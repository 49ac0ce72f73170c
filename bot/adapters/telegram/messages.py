"""Screens as Telegram messages, and Telegram's errors as delivery's."""

import re
from collections.abc import Callable

from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from bot.adapters.telegram.api import Json, Upload, retry_seconds
from bot.adapters.telegram.updates import REPLIES_TO
from bot.commands.inline import Suggestion
from bot.delivery.platform import (
    ChatMoved,
    DeliveryError,
    MessageGone,
    PictureRefused,
    ThreadGone,
    TryLater,
    Unreachable,
)
from bot.games.display import BLANK, Tone
from bot.screens import names
from bot.screens.buttons import OPEN
from bot.screens.screen import MENTION, Button, Screen, Select
from bot.storage.models.chats import Place

_STYLES = {Tone.BLUE: "primary", Tone.GREEN: "success", Tone.RED: "danger"}
# Telegram words some errors and passes others on as raw codes. The first pattern that is found decides.
_MEANINGS = {
    r"thread not found|topic_(closed|deleted|id_invalid)|channel_forum_missing": ThreadGone,
    r"rights to send (photos|animations|documents)|chat_send_(photos|gifs|docs|media)_forbidden": PictureRefused,
    r"message to (edit|be replied) not found|message can't be edited|message_(id_invalid|author_required)": MessageGone,
    r"chat not found|rights|no write access|bot was (blocked|kicked)|deactivated": Unreachable,
    r"chat_(restricted|admin_required|\w*forbidden)|channel_(private|invalid)|peer_id_invalid": Unreachable,
    r"user_(is_blocked|banned_in_channel)": Unreachable,
}


def posting(screen: Screen) -> tuple[str, Json]:
    """The method that posts `screen`, and its parameters."""
    if screen.file:
        text = _text(screen)
        caption = {"caption": text["text"], "caption_entities": text["entities"]}
        return "sendDocument", {"document": Upload(*screen.file), **caption, **_keyboard(screen)}
    if screen.picture:
        kind, file = _kind(screen), Upload(screen.file_name, screen.picture)
        return f"send{kind.title()}", {kind: file, "caption": screen.text, **_keyboard(screen)}
    return "sendMessage", _text(screen) | _keyboard(screen)


def whereabouts(place: Place, quoted: str | None) -> Json:
    """The parameters that put a new message in its topic or its comments, as a reply to `quoted` in a group.

    A comment stays under its post only as a reply. So there, Telegram is told to refuse it if `quoted` is gone.
    """
    if place.thread and place.thread.startswith(REPLIES_TO):
        first = place.thread.removeprefix(REPLIES_TO)
        return {"reply_parameters": {"message_id": int(quoted or first), "allow_sending_without_reply": not quoted}}
    parameters: Json = {"message_thread_id": int(place.thread)} if place.thread else {}
    if quoted and not place.private:
        parameters["reply_parameters"] = {"message_id": int(quoted), "allow_sending_without_reply": True}
    return parameters


def dotted(body: Json) -> Json:
    """A message's parameters, with a dot on each blank button."""
    rows = [
        [button | {"text": "·"} if button["text"] == BLANK else button for button in row]
        for row in body["reply_markup"]["inline_keyboard"]
    ]
    return body | {"reply_markup": {"inline_keyboard": rows}}


def with_mini_app(body: Json, launcher: Callable[[str], Json | None]) -> Json:
    """A message's parameters, with each Open button made into what `launcher` gives for its board's id."""

    def converted(button: Json) -> Json:
        _spot, opens, board_id = button["callback_data"].partition(OPEN)
        launch = launcher(board_id) if opens else None
        return {"text": button["text"], **launch} if launch else button

    rows = [[converted(button) for button in row] for row in body["reply_markup"]["inline_keyboard"]]
    return body | {"reply_markup": {"inline_keyboard": rows}}


def editing(screen: Screen) -> tuple[str, Json]:
    if screen.picture:
        media = {"type": _kind(screen), "media": "attach://file", "caption": screen.text}
        file = Upload(screen.file_name, screen.picture)
        return "editMessageMedia", {"media": media, "file": file, **_keyboard(screen)}
    return "editMessageText", _text(screen) | _keyboard(screen)


def article(suggestion: Suggestion) -> Json:
    """One result of an inline query."""
    content = {"input_message_content": {"message_text": suggestion.screen.text}, **_keyboard(suggestion.screen)}
    about = {"id": suggestion.key, "title": suggestion.title, "description": suggestion.description}
    return {"type": "article", **about, **content}


def _kind(screen: Screen) -> str:
    return "animation" if screen.animated else "photo"


def _text(screen: Screen) -> Json:
    """No parse mode is set, so nothing in the text is markup. A mention is an entity beside it."""
    text, *pieces = screen.text.split(MENTION)
    entities = []
    for player, piece in zip(screen.mentions, pieces, strict=True):
        name = names.shown(player.name)
        user = {"id": int(player.user_id), "is_bot": False, "first_name": name}
        entities.append({"type": "text_mention", "offset": _length(text), "length": _length(name), "user": user})
        text += name + piece
    no_preview = {"link_preview_options": {"is_disabled": True}} if "://" in text else {}
    return {"text": text, "entities": entities, **no_preview}


def _keyboard(screen: Screen) -> Json:
    rows = [_buttons(row.options if isinstance(row, Select) else row) for row in screen.rows]
    return {"reply_markup": {"inline_keyboard": rows}}


def _buttons(row: tuple[Button, ...]) -> list[Json]:
    return [
        {"text": each.label, "callback_data": each.data, "style": _STYLES[each.tone]}
        if each.tone in _STYLES
        else {"text": each.label, "callback_data": each.data}
        for each in row
    ]


def _length(text: str) -> int:
    """Telegram counts UTF-16 units."""
    return len(text.encode("utf-16-le")) // 2


def unchanged(error: TelegramError) -> bool:
    return "message is not modified" in error.message.lower()


def is_picture(error: DeliveryError) -> bool:
    """A text can be edited into a picture, but not back."""
    return "no text in the message to edit" in str(error)


def meaning(error: TelegramError) -> DeliveryError:
    said = error.message.lower()
    if isinstance(error, RetryAfter):
        return TryLater(said, retry_seconds(error))
    if isinstance(error, ChatMigrated):
        return ChatMoved(str(error.new_chat_id))
    for pattern, kind in _MEANINGS.items():
        if re.search(pattern, said):
            return kind(said)
    if isinstance(error, Forbidden):
        return Unreachable(said)
    return DeliveryError(said) if isinstance(error, BadRequest) else TryLater(said)
