"""`/top`, `/stats` and `/forget`."""

from bot.club import daily, forgetting
from bot.commands import arguments
from bot.commands.context import RequestContext
from bot.commands.requests import Command, Page, Reply
from bot.errors import Refusal
from bot.games.registry import GAMES
from bot.i18n import _
from bot.match import timing
from bot.match.model import Player
from bot.screens import club, pages
from bot.storage import dailies, members, ratings, results

OF_EACH_GAME, OF_ONE_GAME, RECENT_GAMES = 3, 10, 5

_PUZZLES = [name for name, game in GAMES.items() if game.seats == 1]


def top(context: RequestContext, command: Command) -> Reply:
    tx, chat = context.tx, context.chat
    if chat.private:
        members.admit(tx, chat.id, [context.player.id])
    games, most = (
        ([arguments.game_named(command.text, "top").name], OF_ONE_GAME) if command.text else (GAMES, OF_EACH_GAME)
    )
    rankings = {game: ratings.ranking(tx, chat, game, most) for game in games}
    solvers = {game: dailies.table(tx, chat, game, timing.day_of(tx.now)) for game in games if game in _PUZZLES}
    return Page(club.top(chat, rankings, solvers, most), personal=False)


def stats(context: RequestContext, command: Command) -> Reply:
    tx, player = context.tx, _asked_about(context, command)
    careers = {game: results.career(tx, player, game) for game in GAMES}
    streaks = {game: daily.current_streak(tx, player, game) for game in _PUZZLES}
    recent = results.recent(tx, player, context.chat, RECENT_GAMES)
    return Page(club.stats(context.player.language, context.chat, player, careers, streaks, recent))


def _asked_about(context: RequestContext, command: Command) -> Player:
    """The caller, unless they name someone or reply to them. Only those who have played in this chat are shown."""
    user, username = command.friend or command.replied_user, arguments.tidy(command.text).lstrip("@")
    own = context.player
    if not (user or username) or (user.id == own.user_id if user else username == (own.username or "").casefold()):
        return own
    member = members.find(context.tx, context.chat.id, user_id=user.id if user else None, username=username)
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
