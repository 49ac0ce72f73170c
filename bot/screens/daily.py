"""The result of a daily puzzle."""

from collections.abc import Sequence

from bot.games.registry import GAMES
from bot.i18n import Words, _, join, ngettext
from bot.referee.sight import DailyStanding
from bot.referee.time_limits import DAY
from bot.screens import names
from bot.storage.models import Ending, Match
from bot.storage.standings import Solver

ON_A_BOARD = 5


def result(match: Match, standing: DailyStanding, *, private: bool) -> list[Words]:
    """In a private chat there is a table only if a friend is in it."""
    own = match.players[0].id
    lines = [share_line(match, standing)]
    if any(not private or solver.player.id != own for solver in standing.table):
        lines += table(standing.table, ON_A_BOARD, own)
    return lines


def share_line(match: Match, standing: DailyStanding) -> Words:
    """It holds nothing of the deal or of the taps but their number."""
    assert match.day is not None and match.result is not None
    day = join(" ", "📅", GAMES[match.game].look.TITLE, names.of_date(match.day * DAY))
    puzzle = join(" · ", day, names.of_size(match.options.size))
    if match.result.ending is not Ending.PLAYED:
        return join(" · ", puzzle, "🏳️")
    if match.assisted:
        return join(" · ", puzzle, _("⌛ too late to count"))
    taps = match.head.moves[0]
    gap = f"{taps - len(match.par):+}".replace("-", "−") if match.par else ""
    against_par = _("on par") if gap == "+0" else _("{gap} to par", gap=gap) if gap else ""
    return join(" · ", puzzle, _taps(taps), against_par, streak(standing.streak))


def streak(days: int) -> Words:
    return join(" ", "🔥", ngettext("{count} day", "{count} days", days))


def table(solvers: Sequence[Solver], most: int, own: int | None = None) -> list[Words]:
    """The first few, and the player `own` wherever they stand."""
    return [
        join(" · ", join(" ", f"{place})", names.of_player(solver.player)), _taps(solver.taps))
        for place, solver in enumerate(solvers, start=1)
        if place <= most or solver.player.id == own
    ]


def _taps(count: int) -> Words:
    return ngettext("{count} tap", "{count} taps", count)
