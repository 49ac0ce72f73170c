"""Queries on the daily deals, and on people's attempts at them."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Table, func, insert, select, update

from bot.games.contract import Move
from bot.match.model import Match, Player
from bot.storage import members, people
from bot.storage.database import Transaction
from bot.storage.models.chats import Chat
from bot.storage.models.club import Solver, WorldPlace
from bot.storage.schema import daily_attempts as attempts
from bot.storage.schema import daily_deals as deals
from bot.storage.schema import players


class Puzzle(NamedTuple):
    game: str
    day: int
    size: int


def puzzle_of(match: Match) -> Puzzle:
    assert match.daily
    return Puzzle(match.game, match.daily.day, match.options.size)


def _of(table: Table, puzzle: Puzzle) -> list[ColumnElement[bool]]:
    return [table.c[name] == value for name, value in puzzle._asdict().items()]


def deal(tx: Transaction, puzzle: Puzzle, drawn: str) -> tuple[str, tuple[Move, ...]]:
    """Its position, which is `drawn` if this is the first to ask, and its par if that is known."""
    tx.lock("deal", *puzzle)
    if row := tx.connection.execute(select(deals).where(*_of(deals, puzzle))).first():
        return row.position, tuple(row.par)
    tx.connection.execute(insert(deals), {**puzzle._asdict(), "position": drawn, "par": []})
    return drawn, ()


def save_par(tx: Transaction, puzzle: Puzzle, par: Sequence[Move]) -> None:
    tx.connection.execute(update(deals).where(*_of(deals, puzzle)).values(par=list(par)))


def attempt(tx: Transaction, puzzle: Puzzle, player: Player) -> int | None:
    """The id of its match."""
    own = select(attempts.c.match_id).where(*_of(attempts, puzzle), attempts.c.player_id == player.id)
    return next(iter(tx.connection.scalars(own)), None)


def attempted(tx: Transaction, player: Player, day: int) -> list[Puzzle]:
    own = select(attempts).where(attempts.c.player_id == player.id, attempts.c.day == day)
    return [Puzzle(row.game, day, row.size) for row in tx.connection.execute(own)]


def enter(tx: Transaction, match: Match) -> None:
    row = {**puzzle_of(match)._asdict(), "player_id": match.players[0].id, "match_id": match.id}
    tx.connection.execute(insert(attempts), row)


def solved(tx: Transaction, match: Match) -> None:
    result = {"taps": match.head.turns[0], "solved_at": tx.now}
    tx.connection.execute(update(attempts).where(attempts.c.match_id == match.id), result)


def streak(tx: Transaction, player: Player, game: str, day: int) -> int:
    """How many days in a row, ending with `day`, they solved a puzzle of any size."""
    days = select(attempts.c.day).where(attempts.c.player_id == player.id, attempts.c.game == game)
    solved_on = set(tx.connection.scalars(days.where(attempts.c.taps.is_not(None))))
    return next(length for length in range(len(solved_on) + 1) if day - length not in solved_on)


def place(tx: Transaction, puzzle: Puzzle, player: Player) -> WorldPlace | None:
    """Among all who have solved it, in any chat and on any platform. None unless the player has."""
    taps = tx.connection.scalar(
        select(attempts.c.taps).where(*_of(attempts, puzzle), attempts.c.player_id == player.id)
    )
    if taps is None:
        return None
    counts = select(func.count().filter(attempts.c.taps < taps), func.count(attempts.c.taps))
    better, solvers = tx.connection.execute(counts.where(*_of(attempts, puzzle))).one()
    return WorldPlace(better + 1, solvers)


def table(tx: Transaction, chat: Chat, game: str, day: int) -> list[Solver]:
    """Those who have played in `chat` and solved the day's puzzle: by size, then the fewest taps, then the first."""
    query = (
        select(players, attempts.c.size, attempts.c.taps)
        .join_from(attempts, players)
        .where(attempts.c.player_id.in_(members.of_chat(chat)), attempts.c.game == game, attempts.c.day == day)
        .where(attempts.c.taps.is_not(None))
        .order_by(attempts.c.size, attempts.c.taps, attempts.c.solved_at)
    )
    return [Solver(people.player_from(row), row.size, row.taps) for row in tx.connection.execute(query)]
