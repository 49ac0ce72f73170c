"""What buttons carry. A button needs nothing in memory, so it works after any restart; old forms must stay readable.

A board's button carries `board.match.version.verb.argument`. Any other carries a command, such as `/rules reversi`.
Either is sent behind its place on the keyboard; see `spots`. Both come back from the client, so neither holds
a secret or is trusted.
"""

import re
from dataclasses import dataclass
from enum import StrEnum


class Verb(StrEnum):
    MOVE = "m"
    WINDOW = "w"
    MENU = "menu"
    HINT = "hint"
    UNDO = "undo"
    REDO = "redo"
    RESIGN = "resign"
    DRAW = "draw"
    AGREE = "agree"
    REFUSE = "refuse"
    CLAIM = "claim"
    JOIN = "join"
    WITHDRAW = "withdraw"
    COMPUTER = "computer"
    ON = "on"
    OFF = "off"
    SIZE = "size"
    LEVEL = "level"
    SWAP = "swap"
    RESTART = "restart"
    SAME_DEAL = "same"
    REMATCH = "rematch"
    PRIVATE = "private"
    SECRET = "secret"
    PAUSE = "pause"
    STEP = "step"
    STOP = "stop"
    REVIEW = "review"
    REPLAY = "replay"
    RETRY = "retry"
    SHARE = "share"
    BLANK = "blank"


class Menu(StrEnum):
    """What can take the place of a board's keyboard. So can a question, which is stored as a verb and its argument."""

    MORE = "more"
    SIZE = "size"
    LEVEL = "level"
    SECRET = "secret"


SURE = "sure"
"""Ends the argument of a button that answers a question with yes."""

_FORM = re.compile(rf"(\d{{1,18}})\.(\d{{1,18}})\.(\d{{1,9}})\.({'|'.join(Verb)})\.([a-z0-9 :-]{{0,24}})", re.ASCII)


@dataclass(frozen=True)
class Action:
    board_id: int
    match_id: int
    version: int
    verb: Verb
    argument: str = ""

    def encode(self) -> str:
        return f"{self.board_id}.{self.match_id}.{self.version}.{self.verb}.{self.argument}"


def question_in(menu: str | None) -> tuple[Verb, str] | None:
    """The verb and the argument that an open menu asks to have confirmed, if it is a question."""
    if menu is None or menu in set(Menu):
        return None
    verb, _space, argument = menu.partition(" ")
    return Verb(verb), argument


def decode(data: str) -> Action | None:
    found = _FORM.fullmatch(data)
    return Action(int(found[1]), int(found[2]), int(found[3]), Verb(found[4]), found[5]) if found else None
