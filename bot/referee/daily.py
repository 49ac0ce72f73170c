"""The daily puzzle: one deal for each UTC day and size, and one attempt at it for each player."""

from dataclasses import replace

from bot.errors import Refusal
from bot.games.contract import Options
from bot.games.registry import AnyGame
from bot.i18n import _
from bot.referee import log, moves, time_limits
from bot.referee.sight import DailyStanding
from bot.storage import dailies, matches, members, tombstones
from bot.storage.database import Transaction
from bot.storage.models import Chat, Match, Occupant, Player

SIZE = 5
"""The largest that takes one tap a move on every platform."""


def today(tx: Transaction, game: AnyGame, size: int) -> dailies.Puzzle:
    return dailies.Puzzle(game.name, time_limits.day_of(tx.now), size)


def attempt(tx: Transaction, game: AnyGame, size: int, player: Player, chat: Chat) -> Match:
    """Today's, begun now unless it has been already. Showing it in a chat puts the player in that chat's table."""
    puzzle = today(tx, game, size)
    members.admit(tx, chat.id, [player.id])
    if match_id := dailies.attempt(tx, puzzle, player):
        return matches.get(tx, match_id)
    if tombstones.find(tx, chat.platform, player.user_id, repr(tuple(puzzle))) is not None:
        raise Refusal(_("You have had your attempt at this puzzle. The next is dealt at 00:00 UTC."))
    options = Options(size, frozenset({"daily"}))
    position, par = dailies.deal(tx, puzzle, game.dump(game.rules.start(options, tx.rng)))
    draft = replace(log.draft(game.name, options, (Occupant(player),), chat.id), day=puzzle.day, par=par)
    match = moves.begin(tx, log.create(tx, draft, game.load(position)))
    dailies.enter(tx, match)
    return match


def mark_attempts_used(tx: Transaction, player: Player, platform: str) -> None:
    """Keep a player whose data is being deleted from a second attempt at today's deals."""
    day = time_limits.day_of(tx.now)
    for puzzle in dailies.attempted(tx, player, day):
        tombstones.leave(tx, platform, player.user_id, repr(tuple(puzzle)), until=(day + 1) * time_limits.DAY)


def standing(tx: Transaction, match: Match, chat: Chat) -> DailyStanding | None:
    if match.day is None or match.result is None:
        return None
    table = [solver for solver in dailies.table(tx, chat, match.game, match.day) if solver.size == match.options.size]
    return DailyStanding(dailies.streak(tx, match.players[0], match.game, match.day), table)


def current_streak(tx: Transaction, player: Player, game: str) -> int:
    """It is not broken until today has ended."""
    today = time_limits.day_of(tx.now)
    return dailies.streak(tx, player, game, today) or dailies.streak(tx, player, game, today - 1)
