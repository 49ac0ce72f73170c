"""Beginning a tactic, and carrying out a verdict. A player has at most one live tactic at each game."""

from dataclasses import replace
from typing import Any

from bot.games.contract import Options
from bot.games.registry import GAMES, AnyGame
from bot.games.tactics import Verdict
from bot.match import tactics
from bot.match.actions import Adjudicate, GiveVerdict, ShowMove
from bot.match.model import Ending, Match, Occupant, Player, draft
from bot.match.modes import Tactic
from bot.referee import referee, starting
from bot.storage import matches
from bot.storage import tactics as stored
from bot.storage.database import Transaction
from bot.storage.models.chats import Chat


def begin(tx: Transaction, game: AnyGame, mode: Tactic, player: Player, chat: Chat, state: Any = None) -> Match:
    """From `state`, or else from the problem's own position. Any that the player has left open is called off."""
    for match_id in stored.live(tx, player, game.name):
        if (earlier := matches.get(tx, match_id)).result is None:
            referee.act(tx, earlier, Adjudicate(void=True))
    state = state or game.tactics.read(mode.problem.code)
    seats = (Occupant(player), Occupant(level=game.levels[-1]))
    first = game.rules.to_move(state) == (0,)
    new = draft(game.name, Options(game.sizes[0]), seats if first else seats[::-1], chat.id, mode)
    return starting.begin(tx, new, state)


def try_again(tx: Transaction, match: Match, chat: Chat) -> Match:
    """Unrated. It begins just before the wrong move, or if there was none, from the start."""
    old, game = tactics.mode_of(match), GAMES[match.game]
    fresh = Tactic(old.problem, old.problem.solution, own=old.own)
    if match.result and match.result.ending is Ending.PLAYED and match.result.winner != tactics.solver(match):
        state = referee.state_of(tx, match, old.asked)
        return begin(tx, game, replace(fresh, solution=old.solution), match.players[0], chat, state)
    return begin(tx, game, fresh, match.players[0], chat)


def carry_out(tx: Transaction, match: Match, verdict: Verdict) -> None:
    """Give the verdict, and make the computer's replies up to the player's next turn."""
    match, rules = referee.act(tx, match, GiveVerdict(verdict)), GAMES[match.game].rules
    while tactics.mode_of(match).ahead and tactics.solver(match) not in rules.to_move(referee.state_of(tx, match)):
        match = referee.act(tx, match, ShowMove())
