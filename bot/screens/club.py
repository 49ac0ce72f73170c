"""Ratings and statistics: the lines on a final board, and the page of `/stats`."""

from collections.abc import Iterator, Mapping, Sequence

from bot.games.registry import GAMES, AnyGame
from bot.i18n import Words, _, date, join, ngettext
from bot.match.model import Player
from bot.screens import daily, names
from bot.screens.pages import DAILY, MY_GAMES, PUZZLES, TOP, page
from bot.screens.screen import Screen
from bot.storage.models.chats import Chat
from bot.storage.models.club import (
    PROVISIONAL_GAMES,
    Career,
    Played,
    PlayerResult,
    RatingChange,
    Skill,
    Tally,
    Unrated,
)

_UNRATED = {
    Unrated.EARLY: _("Unrated: it ended before both had moved."),
    Unrated.AGREED: _("Unrated"),
    Unrated.INVITED: _("Unrated: an invited game."),
    Unrated.TOO_MANY: _("Unrated: you two have had ten rated games today."),
}
_RESULTS = {PlayerResult.WON: "✅", PlayerResult.DRAWN: "🤝", PlayerResult.LOST: "❌"}
PROVISIONAL = _("? marks a provisional rating, of under {games} games.", games=PROVISIONAL_GAMES)


def tally_lines(tally: Tally, pair: Sequence[Words]) -> list[Words]:
    score = join(" ", "⚔️", pair[0], f"{tally.wins[0]}–{tally.wins[1]}", pair[1])
    draws = ngettext("{count} draw", "{count} draws", tally.draws) if tally.draws else ""
    changes = list(map(rating_line, pair, tally.changes))
    return [join(" · ", score, draws), *([_UNRATED[tally.unrated]] if tally.unrated else changes)]


def rating_line(name: Words, change: RatingChange) -> Words:
    return join(" ", "📈" if change.gain >= 0 else "📉", name, rating(change), f"({change.gain:+})".replace("-", "−"))


def stats(
    language: str,
    chat: Chat,
    player: Player,
    careers: Mapping[str, Career],
    streaks: Mapping[str, int],
    recent: Sequence[Played],
    solving: Mapping[str, Skill],
) -> Screen:
    """`solving` is the player's skill at each game's tactics."""
    lines: list[Words] = [_("📊 Statistics of {name}", name=names.of_player(player, chat))]
    for name, career in careers.items():
        if career.with_people or career.alone:
            lines += ["", *_career(GAMES[name], career, streaks.get(name, 0))]
    solved = [join(" ", GAMES[name].look.TITLE, rating(skill)) for name, skill in solving.items() if skill.games]
    lines += ["", join(" · ", PUZZLES[0], *solved)] if solved else []
    skills = [*(career.skill for career in careers.values()), *solving.values()]
    if any(skill.games and skill.provisional for skill in skills):
        lines += ["", PROVISIONAL]
    lines += (
        ["", _("Recent games"), *(_played(each, chat) for each in recent)] if recent else [_("No finished games yet.")]
    )
    return page(language, lines, [MY_GAMES, TOP, DAILY])


def rating(of: Skill | RatingChange) -> str:
    return f"{of.rating}{'?' * of.provisional}"


def _career(game: AnyGame, career: Career, streak: int) -> Iterator[Words]:
    yield join(" · ", names.title(game), rating(career.skill) if career.skill.games else "")
    if career.with_people:
        yield _("With people: {results}", results=results(career.with_people))
    if career.alone and game.seats == 1:
        solved = _(
            "Solved: {solved} of {all}", solved=career.alone.get(PlayerResult.WON, 0), all=sum(career.alone.values())
        )
        yield join(" · ", solved, daily.streak(streak) if streak else "")
    elif career.alone:
        yield _("With the computer: {results}", results=results(career.alone))
    if career.best_level:
        yield _("Best level beaten: {level}", level=career.best_level)


def results(counts: Mapping[PlayerResult, int]) -> str:
    return " ".join(f"{icon} {counts[result]}" for result, icon in _RESULTS.items() if counts.get(result))


def _played(played: Played, chat: Chat) -> Words:
    against: Words = _("🤖 Level {level}", level=played.level) if played.level else ""
    if played.against_person:
        against = names.of_player(played.opponent, chat) if played.opponent else _("a person")
    return join(" · ", join(" ", _RESULTS[played.result], GAMES[played.game].look.TITLE), against, date(played.at))
