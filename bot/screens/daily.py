"""The daily puzzle: its terms, its result and its table."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from bot.games.registry import GAMES, AnyGame
from bot.i18n import Words, _, date, join, ngettext
from bot.match.model import Ending, Match, Player
from bot.match.timing import DAY
from bot.screens import names
from bot.screens.buttons import Verb
from bot.screens.pages import REMINDER, Link, message, page
from bot.screens.scene import Scene
from bot.screens.screen import Button, Screen
from bot.storage.models.chats import Chat
from bot.storage.models.club import DailyStanding, Solver, Summary, WorldPlace

ON_A_BOARD, UNDER_THE_TERMS = 5, 10
BEGIN = "begin"
"""Added to `/daily` by the button that begins an attempt."""
_STOP_REMINDING = _("🔕 Stop reminders"), "/daily reminder off"


def terms(
    chat: Chat, game: AnyGame, day: int, size: int, solvers: Sequence[Solver], asker: Player, place: WorldPlace | None
) -> Screen:
    """What to know before an attempt begins, and who has solved it in this chat."""
    lines: list[Words] = [
        _title(game, day, size),
        _("Everyone gets the same deal. Make it one colour in as few taps as you can."),
        _(
            "You have one attempt, with no hint or undo. It counts until 00:15 UTC on {date}.",
            date=date((day + 1) * DAY),
        ),
    ]
    if not chat.private:
        lines.append(_("Only you will see your board."))
    if solvers:
        lines += ["", *table(solvers, chat, UNDER_THE_TERMS, asker.id)]
    if place:
        lines.append(join(": ", names.of_player(asker, chat), _among_everyone(place)))
    return page(chat.language, lines, [(_("▶️ Play"), f"/daily {size} {BEGIN}"), REMINDER])


def hidden_attempt(scene: Scene) -> Screen:
    """Takes the place of an attempt in a message that others can see."""
    match = scene.match
    assert match.daily
    line = _("Only {name} can see this attempt.", name=scene.names[0])
    label = _("⬇️ Show the board")
    way_there = (
        Button(scene.say(label), f"/board {match.id}") if scene.limits.ephemeral else scene.button(label, Verb.PRIVATE)
    )
    return Screen(scene.say(join("\n", _title(scene.game, match.daily.day, match.options.size), line)), ((way_there,),))


def result(match: Match, standing: DailyStanding, summary: Summary, chat: Chat) -> list[Words]:
    """In a private chat there is a table only if a friend is in it."""
    own = match.players[0].id
    lines = [share_line(match, standing, summary), *([_among_everyone(standing.place)] if standing.place else [])]
    if any(not chat.private or solver.player.id != own for solver in standing.table):
        lines += table(standing.table, chat, ON_A_BOARD, own)
    return lines


def _among_everyone(place: WorldPlace) -> Words:
    return _("🌍 Place {rank} of {count}", rank=place.rank, count=place.solvers)


def _title(game: AnyGame, day: int, size: int) -> Words:
    return join(" · ", join(" ", "📅", game.look.TITLE, date(day * DAY)), names.of_size(size))


def share_line(match: Match, standing: DailyStanding, summary: Summary) -> Words:
    """It holds nothing of the deal or of the taps but their number."""
    assert match.daily and match.result is not None
    puzzle = _title(GAMES[match.game], match.daily.day, match.options.size)
    if match.result.ending is not Ending.PLAYED:
        return join(" · ", puzzle, "🏳️")
    if summary.late:
        return join(" · ", puzzle, _("⌛ too late to count"))
    taps = match.head.turns[0]
    gap = f"{taps - len(match.help.par):+}".replace("-", "−") if match.help.par else ""
    against_par = _("on par") if gap == "+0" else _("{gap} to par", gap=gap) if gap else ""
    return join(" · ", puzzle, _taps(taps), against_par, streak(standing.streak))


def way_in(start_link: str | None) -> str:
    """Follows a shared line, so that its readers can play too."""
    return f"{start_link}daily" if start_link else "Tabletap: /daily"


def reminder(language: str, days: int) -> Screen:
    """`days` is the streak at stake."""
    line = join(" · ", _("📅 Today's puzzle is waiting for you."), streak(days) if days else "")
    return replace(message(language, [line], [(_("▶️ Play"), "/daily"), _STOP_REMINDING]), notice=True)


def reminder_setting(language: str, next_at: float | None) -> Screen:
    if next_at is None:
        line = _("Off. I can write to you once a day, at about this time, if you have not played yet.")
        switch: Link = (_("🔔 Remind"), "/daily reminder on")
    else:
        time = f"{datetime.fromtimestamp(next_at, UTC):%H:%M}"
        line = _(
            "On: at {time} UTC, in private, if you have not played yet. It can be stopped in /settings.", time=time
        )
        switch = _STOP_REMINDING
    return page(language, [REMINDER[0], line], [switch], back="/settings")


def streak(days: int) -> Words:
    return join(" ", "🔥", ngettext("{count} day", "{count} days", days))


def table(solvers: Sequence[Solver], chat: Chat, most: int, own: int | None = None) -> list[Words]:
    """The first few, and the player `own` wherever they stand."""
    ranked = zip(names.ranks([solver.taps for solver in solvers]), solvers, strict=True)
    return [
        names.in_table(rank, solver.player, chat, _taps(solver.taps))
        for row, (rank, solver) in enumerate(ranked)
        if row < most or solver.player.id == own
    ]


def _taps(count: int) -> Words:
    return ngettext("{count} tap", "{count} taps", count)
