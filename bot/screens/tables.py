"""The pages of `/top`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from bot.games.registry import GAMES
from bot.i18n import Words, _, date, join
from bot.screens import club, daily, names
from bot.screens.pages import STATS, choice, page
from bot.screens.screen import Screen
from bot.storage.models.chats import Chat
from bot.storage.models.club import PlayerResult, Ranked, Skill, Solver

PERIODS = {"week": _("This week"), "month": _("This month")}
_SOLVERS = 16
"""At all sizes together, so that the page fits in a message."""


def ratings(
    chat: Chat,
    rankings: Mapping[str, Sequence[Ranked[Skill]]],
    solvers: Mapping[str, Sequence[Solver]],
    most: int,
    own: int,
) -> Screen:
    """Both are by game. `own` is the id of the player who asks."""
    lines: list[Words] = []
    for name, ranking in rankings.items():
        lines += ["", names.title(GAMES[name])] if ranking else []
        lines += (names.in_table(rank, player, chat, club.rating(skill)) for rank, player, skill in ranking)
    if any(row.score.provisional for ranking in rankings.values() for row in ranking):
        lines += ["", club.PROVISIONAL]
    if not lines:
        lines.append(_("No ratings yet. Play a friend in a group to get one."))
    for name, today in solvers.items():
        lines += _today(chat, name, today, most, own)
    return _page(chat, lines, "" if len(rankings) > 1 else next(iter(rankings)), "")


def results(
    chat: Chat, game: str, period: str, since: float, ranking: Sequence[Ranked[dict[PlayerResult, int]]]
) -> Screen:
    """`game` is empty for all of them together."""
    heading = join(" · ", names.title(GAMES[game]) if game else "", _("Since {date}", date=date(since)))
    rows = [names.in_table(rank, player, chat, club.results(counts)) for rank, player, counts in ranking]
    return _page(chat, [heading, "", *(rows or [_("No games between people yet.")])], game, period)


def _today(chat: Chat, game: str, solvers: Sequence[Solver], most: int, own: int) -> Iterator[Words]:
    tables = {size: list(table) for size, table in groupby(solvers, lambda solver: solver.size)}
    for size, table in tables.items():
        yield ""
        yield _("📅 Today: {puzzle}", puzzle=join(" ", GAMES[game].look.TITLE, names.of_size(size)))
        yield from daily.table(table, chat, min(most, _SOLVERS // len(tables)), own)


def _page(chat: Chat, lines: Sequence[Words], game: str, period: str) -> Screen:
    """Every page has the same places. That of the game which is shown leads back to all of them."""

    def command(game: str, period: str) -> str:
        return " ".join(filter(None, ("/top", game, period)))

    periods = tuple(
        choice(chat.language, label, command(game, each), current=each == period)
        for each, label in {"": _("Ratings"), **PERIODS}.items()
    )
    games = [
        (_("🏆 All games"), command("", period)) if name == game else (names.title(each), command(name, period))
        for name, each in GAMES.items()
    ]
    title = _("🏆 You and your friends") if chat.private else _("🏆 The top players of this chat")
    rest = page(chat.language, [title, *lines], games, [STATS])
    return replace(rest, rows=(periods, *rest.rows))
