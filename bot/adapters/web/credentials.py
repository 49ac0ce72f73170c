"""Who a page is: by a link's secret, by Telegram's signed word, or by the session that either has bought."""

import hmac
from typing import NamedTuple
from urllib.parse import parse_qsl

from pydantic import BaseModel, Field, Json, ValidationError

from bot.commands import opening
from bot.commands.context import BANNED
from bot.commands.web import SESSION_ENDED, load
from bot.errors import Refusal
from bot.i18n import _
from bot.storage import boards, people, tombstones, web_sessions
from bot.storage.database import Transaction
from bot.storage.models.chats import Place, User

TELEGRAM = "telegram"
LAUNCH_SECONDS = 600
"""How old Telegram's signed data may be."""
_FORGED = _("I cannot tell that this page was opened by Telegram. Press Open under the board in the chat.")
_SPENT = _("This link has been used, or is more than ten minutes old. Press Open in the chat for a new one.")


class Hello(BaseModel):
    """A socket's first frame."""

    link: str | None = None
    session: str | None = None
    telegram: str | None = None
    open: str | None = None
    locale: str | None = None


class Session(NamedTuple):
    board_id: int
    token: str
    player_id: int
    user: User
    """With their language as its locale."""
    place: Place


class _TelegramUser(BaseModel):
    id: int = Field(gt=0, lt=2**63)
    first_name: str
    last_name: str = ""
    username: str | None = Field(None, pattern=r"^\w+$")
    language_code: str | None = None


class _Launch(BaseModel):
    user: Json[_TelegramUser]
    auth_date: int = Field(ge=0, lt=2**53)


def admit(tx: Transaction, hello: Hello) -> Session:
    if hello.session is not None:
        board_id, token = web_sessions.resume(tx, hello.session), hello.session
        if board_id is None:
            raise Refusal(SESSION_ENDED)
    else:
        board_id = web_sessions.take_link(tx, hello.link) if hello.link is not None else _launch(tx, hello)
        if board_id is None:
            raise Refusal(_SPENT)
        token = web_sessions.make_token(tx, board_id)
    player, board, _match = load(tx, board_id)
    if people.vet(tx, boards.place_of(board), player.user_id).banned:
        raise Refusal(BANNED)
    user = User(player.user_id, player.name, player.username, player.language)
    return Session(board_id, token, player.id, user, boards.place_of(board))


def signed_fields(init_data: str, bot_token: bytes | None) -> dict[str, str]:
    """A Mini App's launch data, if Telegram has signed it for this bot."""
    fields = dict(parse_qsl(init_data, keep_blank_values=True))
    text = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()) if name != "hash")
    expected = hmac.new(hmac.digest(b"WebAppData", bot_token or b"", "sha256"), text.encode(), "sha256").hexdigest()
    if not bot_token or not hmac.compare_digest(expected.encode(), fields.get("hash", "").encode()):
        raise Refusal(_FORGED)
    return fields


def _launch(tx: Transaction, hello: Hello) -> int | None:
    """A new web board for a Mini App. None if its launch data is stale, or has been used."""
    key = tx.keys.get(TELEGRAM)
    fields = signed_fields(hello.telegram or "", key)
    try:
        launch = _Launch.model_validate(fields)
    except ValidationError:
        raise Refusal(_FORGED) from None
    given, lapses = launch.user, launch.auth_date + LAUNCH_SECONDS
    user = User(str(given.id), f"{given.first_name} {given.last_name}".strip(), given.username, given.language_code)
    player = people.meet(tx, TELEGRAM, user)
    if lapses <= tx.now or tombstones.find(tx, TELEGRAM, user.id, fields["hash"]) is not None:
        return None
    tombstones.leave(tx, TELEGRAM, user.id, fields["hash"], until=lapses)
    target = hello.open or fields.get("start_param", "")
    number = target.partition("-")[0]
    board = opening.chat_board(tx, number)
    from_its_button = hmac.compare_digest(opening.signed(key or b"", number).encode(), target.encode())
    if board.chat.platform != TELEGRAM or not opening.may_open(tx, player, board, sees_its_chat=from_its_button):
        raise Refusal(opening.NOT_YOURS)
    return web_sessions.add(tx, player, board)
