"""`/help`: the commands in a few groups, and a button for each feature. The platforms' menus describe each command."""

from collections.abc import Collection

from bot.games.registry import GAMES
from bot.i18n import Words, _, join
from bot.screens import pages, queue
from bot.screens.screen import Screen

_GROUPS: tuple[tuple[Words, tuple[str, ...]], ...] = (
    ("🎲", (*GAMES, "play", "invite", "join", "tournament")),
    ("🧩", ("daily", "puzzle", "learn", "rules", "review")),
    ("👆", ("move", "board", "open", "hint", "undo", "resign")),
    ("📊", ("games", "stats", "top", "records")),
)


def page(language: str, commands: Collection[str], *, private: bool) -> Screen:
    """A command that is in no group goes in the last line."""
    grouped = {name for _sign, names in _GROUPS for name in names}
    groups = [*_GROUPS, ("⚙️", tuple(name for name in commands if name not in grouped))]
    lines = [join(" ", sign, *(f"/{name}" for name in names if name in commands)) for sign, names in groups]
    tips = _(
        "Options: /bandera rainbow, /reversi 5+3.\n"
        "Name a friend to challenge them; in Bandera, to a duel.\n"
        "The rest is under a board's ⋯ button."
    )
    with_others = (pages.INVITE, "/invite") if private else pages.TOURNAMENT
    features = [(queue.FIND, "/play"), with_others, pages.DAILY, pages.PUZZLES, pages.LEARN, pages.MY_GAMES]
    features += [pages.STATS, pages.TOP, (_("📖 Rules"), "/rules"), (_("⚙️ Settings"), "/settings")]
    return pages.page(language, [*lines, "", tips], features)
