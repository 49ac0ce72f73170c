"""`/top`, `/stats` and `/forget`."""

from datetime import UTC, datetime

from bot.club import daily, forgetting, tactics
from bot.commands import arguments
from bot.commands.context import RequestContext
from bot.commands.requests import Command, Page, Reply
from bot.errors import Refusal
from bot.games.registry import GAMES
from bot.i18n import _, in_every_language
from bot.match import timing
from bot.match.model import Player
from bot.screens import club, pages
from bot.screens import tables as table_screens
from bot.storage import dailies, members, results, tables

OF_EACH_GAME, OF_ONE_GAME, RECENT_GAMES = 3, 10, 5

_PUZZLES = [name for name, game in GAMES.items() if game.seats == 1]


def top(context: RequestContext, command: Command) -> Reply:
    """It takes a game, a period, both in either order, or neither."""
    tx, chat, player = context.tx, context.chat, context.player
    if chat.private:
        members.admit(tx, chat.id, [player.id])
    period, named = _take_period(arguments.tidy(command.text))
    game = arguments.game_named(named, "top").name if named else ""
    if period:
        since = _start_of(period, tx.now)
        ranking = tables.by_results(tx, chat, game, since, OF_ONE_GAME, player)
        return Page(table_screens.results(chat, game, period, since, ranking), personal=False)
    games, most = ([game], OF_ONE_GAME) if game else (list(GAMES), OF_EACH_GAME)
    rankings = {game: tables.by_rating(tx, chat, game, most, player) for game in games}
    solvers = {game: dailies.table(tx, chat, game, timing.day_of(tx.now)) for game in games if game in _PUZZLES}
    return Page(table_screens.ratings(chat, rankings, solvers, most, player.id), personal=False)


def _take_period(text: str) -> tuple[str, str]:
    """The period that some tidy text names, by its word or by its button's label, and the rest of the text."""
    for period, label in table_screens.PERIODS.items():
        labels = map(arguments.tidy, in_every_language(label))
        for word in (*labels, f"{period}ly", period):
            if word in text:
                return period, text.replace(word, "", 1).strip(" ,.")
    return "", text


def _start_of(period: str, now: float) -> float:
    """Midnight UTC on Monday, or on the first of the month."""
    today = datetime.fromtimestamp(now, UTC)
    return (timing.day_of(now) - (today.weekday() if period == "week" else today.day - 1)) * timing.DAY


def stats(context: RequestContext, command: Command) -> Reply:
    tx, player = context.tx, _asked_about(context, command)
    careers = {game: results.career(tx, player, game) for game in GAMES}
    streaks = {game: daily.current_streak(tx, player, game) for game in _PUZZLES}
    recent = results.recent(tx, player, context.chat, RECENT_GAMES)
    solving = {name: tactics.skill(tx, player, name) for name, game in GAMES.items() if game.has_tactics}
    return Page(club.stats(context.player.language, context.chat, player, careers, streaks, recent, solving))


def _asked_about(context: RequestContext, command: Command) -> Player:
    """The caller, unless they name someone or reply to them. Only those who have played in this chat are shown."""
    user, username = command.friend or command.replied_user, arguments.tidy(command.text).lstrip("@")
    own = context.player
    if not (user or username) or (user.id == own.user_id if user else username == (own.username or "").casefold()):
        return own
    member = members.find(context.tx, context.chat, user_id=user.id if user else None, username=username)
    if member is None:
        raise Refusal(_("They have not played in this chat. Send /stats by itself for your own."))
    return member


def forget(context: RequestContext, command: Command) -> Reply:
    """The button that confirms names the player, since in a group anyone can press it."""
    language = context.player.language
    match arguments.tidy(command.text).split():
        case ["yes", player_id] if player_id == str(context.player.id):
            forgetting.forget(context.tx, context.player, context.chat.platform, context.request.order)
            return Page(pages.page(language, [_("Your data has been deleted. You are welcome back at any time.")]))
        case ["no"]:
            return Page(pages.page(language, [_("Nothing was deleted.")], back="/settings"))
        case ["yes", _other]:
            raise Refusal(_("That has been done already, or the question was for someone else."))
    return Page(pages.forget(language, context.player, context.chat))
