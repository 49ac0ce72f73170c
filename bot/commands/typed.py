"""Commands typed as plain text, for platforms that have no form for them."""

import re

from bot.commands.catalogue import COMMANDS
from bot.games.cells import read_cell

_COMMAND = re.compile(r"\s*[/／]([a-z_]*)(?:@(\w+))?(.*)", re.IGNORECASE | re.DOTALL)


def read(text: str, *, private: bool, bot_username: str) -> tuple[str, str] | None:
    """The command's name and the rest of the text, or None if it is not meant for us.

    Everything in a private chat is meant for us, and there a cell by itself is a move.
    """
    found = _COMMAND.fullmatch(text)
    if found is None:
        return ("move" if read_cell(text) else "", text) if private else None
    name, addressee = found[1].lower(), found[2]
    ours = addressee.lower() == bot_username.lower() if addressee else private or name in COMMANDS
    return (name, found[3].strip()) if ours else None
