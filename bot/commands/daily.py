"""`/daily`: the day's puzzle. An attempt is drawn for its player alone, and a group gets the table."""

from dataclasses import replace

from bot.club import daily
from bot.commands import arguments, quotas, reminding
from bot.commands.context import RequestContext
from bot.commands.requests import Command, Page, Reply, Toast
from bot.errors import Refusal
from bot.games.registry import AnyGame
from bot.match.model import Match
from bot.screens import daily as daily_screens
from bot.storage import dailies, matches, members

GAME = daily.GAME


def today(context: RequestContext, command: Command) -> Reply:
    """The button under the terms adds `begin`."""
    text = arguments.tidy(command.text)
    if reminding.WORD in text:
        return reminding.setting(context, replace(command, text=text.partition(reminding.WORD)[2].removeprefix("s")))
    given = arguments.parse(GAME, f"daily {text.removesuffix(daily_screens.BEGIN)}")
    if command.friend:
        raise Refusal(arguments.daily_takes_only_a_size(GAME))
    if command.anonymous or not text.endswith(daily_screens.BEGIN):
        return offer(context, GAME, given.number)
    match = attempt(context, GAME, given.number or daily.SIZE)
    if not (context.chat.private or context.limits.ephemeral):
        return Toast("", private_start=f"game{match.id}")
    context.post_again(match)
    return None


def offer(context: RequestContext, game: AnyGame, size: int | None) -> Reply:
    """The terms and the chat's table; or, in private, the attempt if it has begun."""
    tx, chat = context.tx, context.chat
    puzzle = daily.today(tx, game, size or daily.SIZE)
    if match_id := dailies.attempt(tx, puzzle, context.player):
        members.admit(tx, chat.id, [context.player.id])
        if chat.private:
            context.post_again(matches.get(tx, match_id))
            return None
    solvers = [solver for solver in dailies.table(tx, chat, game.name, puzzle.day) if solver.size == puzzle.size]
    place = dailies.place(tx, puzzle, context.player)
    terms = daily_screens.terms(chat, game, puzzle.day, puzzle.size, solvers, context.player, place)
    return Page(terms, personal=False)


def attempt(context: RequestContext, game: AnyGame, size: int) -> Match:
    match = daily.attempt(context.tx, game, size, context.player, context.chat)
    quotas.check_room(context, match)
    return match
