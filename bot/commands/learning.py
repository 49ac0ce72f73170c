"""`/learn`: a game's lessons, one after another in one board, and then a real game."""

from dataclasses import replace

from bot.commands import arguments, quotas
from bot.commands.context import UNKNOWN_BUTTON, BoardContext, RequestContext
from bot.commands.requests import Command, Page, Reply
from bot.errors import Refusal
from bot.games.contract import Options
from bot.games.registry import AnyGame
from bot.match.model import Help, Match, Occupant, draft
from bot.match.modes import Learning
from bot.referee import starting
from bot.screens import lessons as screens


def learn(context: RequestContext, command: Command) -> Reply:
    text = arguments.tidy(command.text)
    if not text or command.anonymous:  # A press says who they are.
        return Page(screens.choice(context.player.language))
    context.post_board(_begin(context, arguments.game_named(text, "learn"), 0))
    return None


def go_on(on: BoardContext, argument: str) -> Reply:
    """To the next lesson, or from the last or if asked, to a game against the gentlest level."""
    on.seat()
    context, game, mode = on.context, on.game, on.match.mode
    if not isinstance(mode, Learning):
        raise Refusal(UNKNOWN_BUTTON)
    if argument != screens.PLAY and mode.number + 1 < len(game.lessons):
        on.show(_begin(context, game, mode.number + 1))
        return None
    match = starting.begin(
        on.tx, draft(game.name, Options(game.lessons[-1].size), _seats(context, game), context.chat.id)
    )
    quotas.check_room(context, match)
    on.show(match)
    return None


def _begin(context: RequestContext, game: AnyGame, number: int) -> Match:
    lesson = game.lessons[number]
    new = draft(game.name, Options(lesson.size), _seats(context, game), context.chat.id, Learning(number))
    return starting.begin(context.tx, replace(new, help=Help(used=True, par=lesson.solution)), lesson.start)


def _seats(context: RequestContext, game: AnyGame) -> tuple[Occupant, ...]:
    return (Occupant(context.player), *(Occupant(level=level) for level in game.levels[:1]))
