"""`/daily`: the day's puzzle. An attempt is drawn for its player alone, and a group gets the table."""

from bot.commands import arguments, quotas
from bot.commands.requests import Command
from bot.commands.visit import Page, Reply, Toast, Visit
from bot.errors import Refusal
from bot.games.registry import GAMES, AnyGame
from bot.referee import daily
from bot.screens import daily as daily_screens
from bot.storage import dailies, matches, members
from bot.storage.models import Match

GAME = next(game for game in GAMES.values() if game.seats == 1)


def today(visit: Visit, command: Command) -> Reply:
    """The button under the terms adds `begin`."""
    text = arguments.tidy(command.text)
    given = arguments.parse(GAME, f"daily {text.removesuffix(daily_screens.BEGIN)}")
    if command.friend:
        raise Refusal(arguments.daily_takes_only_a_size(GAME))
    if command.anonymous or not text.endswith(daily_screens.BEGIN):
        return offer(visit, GAME, given.number)
    match = attempt(visit, GAME, given.number or daily.SIZE)
    if not (visit.chat.private or visit.limits.ephemeral):
        return Toast("", private_start=f"game{match.id}")
    visit.post_again(match)
    return None


def offer(visit: Visit, game: AnyGame, size: int | None) -> Reply:
    """The terms and the chat's table; or, in private, the attempt if it has begun."""
    tx, chat = visit.tx, visit.chat
    puzzle = daily.today(tx, game, size or daily.SIZE)
    if match_id := dailies.attempt(tx, puzzle, visit.player):
        members.admit(tx, chat.id, [visit.player.id])
        if chat.private:
            visit.post_again(matches.get(tx, match_id))
            return None
    solvers = [solver for solver in dailies.table(tx, chat, game.name, puzzle.day) if solver.size == puzzle.size]
    return Page(daily_screens.terms(chat, game, puzzle.day, puzzle.size, solvers, visit.player), personal=False)


def attempt(visit: Visit, game: AnyGame, size: int) -> Match:
    match = daily.attempt(visit.tx, game, size, visit.player, visit.chat)
    quotas.check_room(visit.tx, match, visit.player, visit.chat)
    return match
