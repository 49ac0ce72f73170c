"""Which tactic a player gets next, and the ratings of both."""

import heapq
from dataclasses import replace

from bot.club import scoring
from bot.games.registry import AnyGame
from bot.games.tactics import Problem, bundled
from bot.match import tactics as rules
from bot.match.model import Change, Ending, Match, Player
from bot.match.modes import Tactic
from bot.referee import tactics as referee
from bot.storage import ratings, summaries, tactics
from bot.storage.database import Transaction
from bot.storage.models.chats import Chat
from bot.storage.models.club import PlayerResult, RatingChange, Skill

NEAREST = 12
"""The next tactic is drawn from so many, so that two players of one rating get different ones."""


def skill(tx: Transaction, player: Player, game: str) -> Skill:
    return ratings.get(tx, player, _contest(game))


def deal(tx: Transaction, game: AnyGame, player: Player, chat: Chat) -> Match:
    """The player's own missed chances come first. They are unrated, since the review has given the answer."""
    if missed := tactics.latest_missed(tx, player, game.name):
        mode = Tactic(missed, missed.solution, own=True)
    else:
        mode = _from_the_bundle(tx, game, player)
    tactics.note_dealt(tx, player, game.name, mode.problem.code)
    return referee.begin(tx, game, mode, player, chat)


def _from_the_bundle(tx: Transaction, game: AnyGame, player: Player) -> Tactic:
    """A new one near the player's rating; or once they have seen all, the one that they saw longest ago."""
    seen, tried = tactics.seen(tx, player, game.name), tactics.skills(tx, game.name)
    own = skill(tx, player, game.name).rating

    def rating(problem: Problem) -> int:
        return tried[problem.code].rating if problem.code in tried else problem.rating

    unseen = [problem for problem in bundled(game.name) if problem.code not in seen]
    near = heapq.nsmallest(NEAREST, unseen, key=lambda problem: abs(rating(problem) - own))
    chosen = tx.rng.choice(near) if near else min(bundled(game.name), key=lambda problem: seen[problem.code])
    return Tactic(replace(chosen, rating=rating(chosen)), chosen.solution, rated=bool(near))


def on_result(tx: Transaction, change: Change) -> None:
    """Listens to the referee. A first attempt that is played out unhelped is a game between player and tactic."""
    match, mode, result = change.match, change.match.tactic, change.match.result
    if not (mode and mode.rated and result and result.ending is Ending.PLAYED) or match.help.used:
        return
    player, code = match.players[0], mode.problem.code
    tx.lock("rating", player.id)
    tx.lock("tactic", code)
    before = skill(tx, player, match.game)
    theirs = tactics.skills(tx, match.game, code).get(code) or Skill.estimated(mode.problem.rating)
    won = result.winner == rules.solver(match)
    after, theirs = scoring.after_game((before, theirs), PlayerResult.WON if won else PlayerResult.LOST)
    ratings.save(tx, player, _contest(match.game), after)
    tactics.save_skill(tx, match.game, code, theirs)
    summaries.add_to(tx, match.id, rating=RatingChange(after.rating, after.rating - before.rating, after.provisional))


def _contest(game: str) -> str:
    """What a rating at this game's tactics is stored under, beside the ratings at the games themselves."""
    return f"{game} tactics"
