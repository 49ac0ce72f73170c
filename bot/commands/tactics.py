"""`/puzzle`, and the buttons that only its boards have."""

from bot.club import tactics as club
from bot.commands import arguments
from bot.commands.context import BoardContext, RequestContext
from bot.commands.requests import Command, Page, Reply
from bot.errors import Refusal
from bot.games.registry import GAMES
from bot.i18n import _
from bot.match import actions, tactics
from bot.referee import referee
from bot.referee import tactics as tactics_referee
from bot.screens import tactics as screens
from bot.storage import matches
from bot.storage import tactics as stored

WITH_TACTICS = [game for game in GAMES.values() if game.has_tactics]


def puzzle(context: RequestContext, command: Command) -> Reply:
    """One that the player has left open in this chat comes back."""
    tx, player, wanted = context.tx, context.player, arguments.tidy(command.text).lstrip("/")
    game = next((game for game in WITH_TACTICS if wanted in arguments.names_of(game)), None)
    if wanted and game is None:
        examples = " · ".join(f"/puzzle {each.name}" for each in WITH_TACTICS)
        raise Refusal(_("There are puzzles for these games: {examples}", examples=examples))
    if game is None or command.anonymous:
        return Page(screens.choice(context.chat.language, WITH_TACTICS), personal=False)
    live = (matches.get(tx, match_id) for match_id in stored.live(tx, player, game.name))
    here = next((match for match in live if match.chat_id == context.chat.id and not match.result), None)
    context.post_again(here or club.deal(tx, game, player, context.chat))
    return None


def next_puzzle(on: BoardContext, argument: str) -> Reply:
    _check(on)
    on.show(club.deal(on.tx, on.game, on.context.player, on.context.chat))
    return None


def try_again(on: BoardContext, argument: str) -> Reply:
    _check(on)
    on.show(tactics_referee.try_again(on.tx, on.match, on.context.chat))
    return None


def solution(on: BoardContext, argument: str) -> Reply:
    """Its first move is made at once. After a wrong move, it is shown from just before that."""
    _check(on)
    if tactics.mode_of(on.match).revealed:
        return None
    match = on.match
    if match.result:
        match = tactics_referee.try_again(on.tx, match, on.context.chat)
        on.show(match)
    referee.act(on.tx, referee.act(on.tx, match, actions.ShowSolution(by=on.context.player)), actions.ShowMove())
    return None


def show_move(on: BoardContext, argument: str) -> Reply:
    _check(on)
    if on.match.result:
        referee.act(on.tx, on.match, actions.ShowMove())
    return None


def _check(on: BoardContext) -> None:
    tactics.mode_of(on.match)
    on.seat()
