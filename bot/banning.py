"""The operator's commands `ban`, `unban` and `bans`. Each gives the lines to print."""

from datetime import UTC, datetime

from bot.storage import bans


def ban(url: str, platform: str, who: str, *, chat: bool) -> str:
    with bans.opened(url) as connection:
        bans.add(connection, meant := bans.read(connection, platform, who, chat=chat))
        return f"Banned {bans.describe(connection, meant)}"


def unban(url: str, platform: str, who: str, *, chat: bool) -> str:
    with bans.opened(url) as connection:
        bans.lift(connection, meant := bans.read(connection, platform, who, chat=chat))
        return f"Unbanned {bans.describe(connection, meant)}"


def listing(url: str) -> str:
    with bans.opened(url) as connection:
        lines = [
            f"{datetime.fromtimestamp(at, UTC).date()} {bans.describe(connection, each)}"
            for each, at in bans.listed(connection)
        ]
    return "\n".join(lines) or "Nobody is banned."
