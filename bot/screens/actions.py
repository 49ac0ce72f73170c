"""What buttons carry. A button needs nothing in memory, so it works after any restart; old forms must stay readable.

A board's button carries `board.match.version.verb.argument`. Any other carries a command, such as `/rules reversi`.
Both come back from the client, so neither holds a secret or is trusted.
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


class Menu(StrEnum):
    """What can take the place of a board's keyboard. A question about resigning adds the seat: `resign 0`."""

    MORE = "more"
    SIZE = "size"
    LEVEL = "level"
    HINT = "hint"
    UNDO = "undo"
    RESIGN = "resign"
    SECRET = "secret"


SURE = "sure"
"""The argument of a button that confirms."""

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


def decode(data: str) -> Action | None:
    found = _FORM.fullmatch(data)
    return Action(int(found[1]), int(found[2]), int(found[3]), Verb(found[4]), found[5]) if found else None
