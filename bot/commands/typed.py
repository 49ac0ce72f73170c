"""Commands typed as plain text, for platforms that have no form for them."""

import re

from bot.commands.catalogue import commands
from bot.games.cells import read_cell
from bot.games.registry import GAMES

_COMMAND = re.compile(
    r"\s*[/／](?P<name>[a-z_]*)(?P<suffix>[0-9][a-z0-9_]*)?(?:@(?P<bot>\w+))?(?P<rest>.*)", re.IGNORECASE | re.DOTALL
)


def read(text: str, *, private: bool, bot_username: str) -> tuple[str, str] | None:
    """The command's name and the rest of the text, or None if it is not meant for us.

    Everything in a private chat is meant for us, and there a cell by itself is a move. In a group `/bandera5` is ours,
    with a size, but `/top10` is another bot's unless it names us.
    """
    found = _COMMAND.fullmatch(text)
    if found is None:
        return ("move" if read_cell(text) else "", text) if private else None
    name, bot, suffix = found["name"].lower(), found["bot"], found["suffix"] or ""
    ours = bot.lower() == bot_username.lower() if bot else private or name in (GAMES if suffix else commands(web=True))
    return (name, (suffix + found["rest"]).strip()) if ours else None


def addressee(text: str) -> str | None:
    """The username in a command such as `/help@some_bot`, if the command is one that we have."""
    found = _COMMAND.fullmatch(text)
    return found["bot"] if found and found["name"].lower() in commands(web=True) else None
