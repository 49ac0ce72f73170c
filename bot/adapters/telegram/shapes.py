"""The fields that are read from Telegram's busiest JSON. To use another, name it here.

Every press, and the reply to every edit, repeats the board's whole keyboard. Nothing uses it, and building it would
cost more than the move, so the decoder is told what to keep.
"""

from typing import Any, Generic, TypedDict, TypeVar

Result = TypeVar("Result")

_PressedMessage = TypedDict(
    "_PressedMessage",
    {"message_id": Any, "from": Any, "chat": Any, "message_thread_id": Any, "is_topic_message": Any},
    total=False,
)
_Press = TypedDict(
    "_Press",
    {"id": Any, "from": Any, "data": Any, "chat_instance": Any, "inline_message_id": Any, "message": _PressedMessage},
    total=False,
)


class Update(TypedDict, total=False):
    update_id: Any
    callback_query: _Press
    message: Any
    inline_query: Any
    my_chat_member: Any


class Reply(TypedDict, Generic[Result], total=False):
    result: Result
    description: Any
    parameters: Any
