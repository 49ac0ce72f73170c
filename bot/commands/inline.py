"""Games in a chat that the bot is not in. Each lives in the one message that someone sent through the bot."""

from contextlib import suppress
from typing import NamedTuple

from bot.commands import arguments, opening, rulebook, setup, starting
from bot.commands.context import UNKNOWN_BUTTON, RequestContext
from bot.commands.requests import Command, Remark, Reply, Toast
from bot.errors import Refusal
from bot.games.registry import GAMES, AnyGame
from bot.i18n import say
from bot.match.model import Status
from bot.match.step import BOARD_CHANGED
from bot.screens import names, pages
from bot.screens.screen import Screen
from bot.storage import boards, matches
from bot.storage.models.messages import Board, MessageState


class Suggestion(NamedTuple):
    key: str
    title: str
    description: str
    screen: Screen
    """Its button begins the game, since the platform may never say that it was chosen."""


def suggestions(text: str, language: str) -> list[Suggestion]:
    """The games whose name begins as typed, in any language, or else all of them. Options may follow the name."""
    name, _space, rest = arguments.tidy(text[: arguments.LONGEST_TEXT]).lstrip("/").partition(" ")
    named = [game for game in GAMES.values() if any(known.startswith(name) for known in arguments.names_of(game))]
    found = []
    for game in named or GAMES.values():
        options = ""
        with suppress(Refusal):
            options = _options(game, rest)
        title = f"{say(names.title(game), language)} {options}".rstrip()
        screen = pages.take_seat(language, game, f"/{game.name} {options}".rstrip())
        found.append(Suggestion(game.name, title, say(game.look.SUMMARY, language), screen))
    return found


def press(context: RequestContext, command: Command) -> Reply:
    """A button that carries a command. Anything that needs a message of its own goes to the private chat."""
    if command.name == "rules":
        game, words = rulebook.asked(command.text)
        return Toast("", private_start="rules" + "-".join([game.name, *words] if game else words))
    if command.name == "open":
        return opening.open_on_the_web(context, command)
    if command.name not in GAMES:
        raise Refusal(UNKNOWN_BUTTON)
    _options(GAMES[command.name], command.text)
    board = boards.in_message(context.tx, context.chat, context.request.message or "")
    if not isinstance(board, Board) or (match := matches.get(context.tx, board.match_id)).status is Status.CLOSED:
        return starting.start_game(context, command)
    # Two people pressed at once, or the first drawing never arrived.
    boards.redraw(context.tx, board, state=MessageState.ACTIVE)
    if match.seat_of(context.player) is not None:
        return None
    if match.status is not Status.CHALLENGE:
        return Remark(BOARD_CHANGED)
    setup.take_up(context, match)
    return None


def _options(game: AnyGame, text: str) -> str:
    """Those that one message can hold."""
    given = arguments.parse(game, text)
    if given.username or given.words.difference(names.of_switches(game), names.of_sides(game)):
        raise Refusal(UNKNOWN_BUTTON)
    return str(given)
