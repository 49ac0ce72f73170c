"""The daily puzzle: one deal for each UTC day and size, and one attempt at it for each player."""

from dataclasses import replace

from bot.errors import Refusal
from bot.games.contract import Options
from bot.games.registry import GAMES, AnyGame
from bot.i18n import _
from bot.match import timing
from bot.match.model import Help, Match, Occupant, Player, draft
from bot.match.modes import Daily
from bot.referee import starting
from bot.storage import dailies, matches, members, tombstones
from bot.storage.database import Transaction
from bot.storage.models.chats import Chat
from bot.storage.models.club import DailyStanding

GAME = next(game for game in GAMES.values() if game.seats == 1)
SIZE = 5
"""The largest that takes one tap a move on every platform."""


def today(tx: Transaction, game: AnyGame, size: int) -> dailies.Puzzle:
    return dailies.Puzzle(game.name, timing.day_of(tx.now), size)


def attempt(tx: Transaction, game: AnyGame, size: int, player: Player, chat: Chat) -> Match:
    """Today's, begun now unless it has been already. Showing it in a chat puts the player in that chat's table."""
    puzzle = today(tx, game, size)
    members.admit(tx, chat.id, [player.id])
    if match_id := dailies.attempt(tx, puzzle, player):
        return matches.get(tx, match_id)
    if tombstones.find(tx, chat.platform, player.user_id, repr(tuple(puzzle))) is not None:
        raise Refusal(_("You have had your attempt at this puzzle. The next is dealt at 00:00 UTC."))
    options = Options(size)
    position, par = dailies.deal(tx, puzzle, game.dump(game.rules.start(options, tx.rng)))
    new = replace(draft(game.name, options, (Occupant(player),), chat.id, Daily(puzzle.day)), help=Help(par=par))
    match = starting.begin(tx, new, game.load(position))
    dailies.enter(tx, match)
    return match


def mark_attempts_used(tx: Transaction, player: Player, platform: str) -> None:
    """Keep a player whose data is being deleted from a second attempt at today's deals."""
    day = timing.day_of(tx.now)
    for puzzle in dailies.attempted(tx, player, day):
        tombstones.leave(tx, platform, player.user_id, repr(tuple(puzzle)), until=(day + 1) * timing.DAY)


def standing(tx: Transaction, match: Match, chat: Chat) -> DailyStanding | None:
    if match.daily is None or match.result is None:
        return None
    table = [
        solver for solver in dailies.table(tx, chat, match.game, match.daily.day) if solver.size == match.options.size
    ]
    place = dailies.place(tx, dailies.puzzle_of(match), match.players[0])
    return DailyStanding(dailies.streak(tx, match.players[0], match.game, match.daily.day), table, place)


def current_streak(tx: Transaction, player: Player, game: str) -> int:
    """It is not broken until today has ended."""
    today = timing.day_of(tx.now)
    return dailies.streak(tx, player, game, today) or dailies.streak(tx, player, game, today - 1)
