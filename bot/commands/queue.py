"""`/play`: a rated game with a clock, against whoever else is looking for one."""

from bot.club import queue
from bot.commands import arguments, quotas
from bot.commands.context import BoardContext, RequestContext
from bot.commands.requests import Command, Page, Press, Reply, Toast
from bot.games.registry import GAMES
from bot.i18n import _
from bot.screens import queue as queue_screens
from bot.storage import queue as stored_queue


def play(context: RequestContext, command: Command) -> Reply:
    """Where a button can lead to the private chat, the game is played there and not in a group."""
    elsewhere = context.limits.private_links and not context.chat.private
    if not command.text or command.anonymous or (elsewhere and not isinstance(context.request, Press)):
        return offer(context, command)
    game = arguments.game_named(command.text, "play")
    if elsewhere:
        return Toast("", private_start=f"play{game.name}")
    match = queue.enter(context.tx, game, context.player, context.chat)
    quotas.check_room(context, match)
    context.post_board(match)
    return None


def offer(context: RequestContext, command: Command) -> Reply:
    """The terms, and a button for the game that was named or for each."""
    games = [arguments.game_named(command.text, "play")] if command.text else list(GAMES.values())
    return Page(queue_screens.offer(context.player.language, games, stored_queue.count_by_game(context.tx)))


def keep_waiting(on: BoardContext, argument: str) -> Reply:
    """Any press shows that its player is still there."""
    on.seat()
    return Toast(_("Still looking…")) if on.match.queued else None
