"""A finished match as a game record, and a record stored as a finished match."""

from dataclasses import replace
from datetime import UTC, datetime

from bot.games.cells import all_cells
from bot.games.contract import Options
from bot.games.importing import Replay, replay
from bot.games.notation import ClockSetting, Finish, GameRecord, Verdict
from bot.match.model import (
    Ending,
    Event,
    EventKind,
    History,
    Match,
    Occupant,
    Player,
    PositionRef,
    Result,
    Status,
    draft,
)
from bot.match.modes import Imported
from bot.match.timing import MINUTE
from bot.referee import history, referee
from bot.storage import archive
from bot.storage.database import Transaction
from bot.storage.matches import StoredLog

LONGEST_NAME = 64
"""In characters. The rest of a name in a file is dropped."""
_ENDINGS = {
    Finish.PLAYED: Ending.PLAYED,
    Finish.RESIGNED: Ending.RESIGNED,
    Finish.TIME: Ending.FLAGGED,
    Finish.AGREED: Ending.AGREED,
}
_FINISHES = {ending: finish for finish, ending in _ENDINGS.items()} | {
    Ending.CLAIMED: Finish.TIME,
    Ending.ADJUDICATED: Finish.PLAYED,
}


def export(tx: Transaction, match: Match, names: list[str]) -> GameRecord:
    """`names` go by seat."""
    assert match.result is not None
    line = history.line(tx, match)
    game, first = line.game, line.state(0)
    opening = match.opening
    sides = [game.side_of(game.rules.view(line.state(-1), None), seat) for seat in range(game.seats)]
    finish, winner = _FINISHES.get(match.result.ending), match.result.winner
    record = GameRecord(
        (*opening, *(move for _seat, move in line.moves)),
        match.options.words,
        len(opening),
        names=tuple(names[sides.index(side)] for side in range(game.seats)),
        verdict=Verdict(finish, None if winner is None else sides[winner]) if finish else None,
    )
    if not _leads_to(replay(game, replace(record, moves=opening)), first):
        record = replace(record, moves=record.moves[len(opening) :], preset=0, start=first)
    if match.imported:
        return replace(record, date=match.imported.date, clock=match.imported.clock)
    control = match.timing.clock.control if match.timing.clock else None
    return replace(
        record,
        date=datetime.fromtimestamp(archive.begun_at(tx, match), UTC).date(),
        clock=ClockSetting(control.minutes * MINUTE, control.increment) if control else None,
    )


def _leads_to(opening: Replay, state: object) -> bool:
    rules, cells = opening.game.rules, all_cells(opening.options.size)
    reached, wanted = (rules.view(each, None) for each in (opening.states[-1], state))
    return all(rules.piece(reached, cell) == rules.piece(wanted, cell) for cell in cells)


def store(tx: Transaction, played: Replay, importer: Player, chat_id: int) -> Match:
    """It is stored as over, so the listeners never hear of a result, and it counts for nothing."""
    game, record, preset = played.game, played.record, played.record.preset
    moves, (first, *states) = played.moves[preset:], played.states[preset:]
    sides = [game.side_of(game.rules.view(played.states[-1], None), seat) for seat in range(game.seats)]
    names = tuple(" ".join(record.names[side].split())[:LONGEST_NAME] for side in sides)
    mode = Imported(importer.id, names, record.date, record.clock)
    words = played.options.words | (record.words.intersection(game.openings) if preset else set())
    turns = tuple(sum(mover == seat for mover, _move in moves) for seat in range(game.seats))
    finished = replace(
        draft(game.name, Options(played.options.size, words), (Occupant(),) * game.seats, chat_id, mode),
        status=Status.FINISHED,
        history=History(PositionRef(len(moves), turns), dealt=tuple(move for _seat, move in played.moves[:preset])),
        version=len(moves),
        result=_result(played, sides),
    )
    match = referee.create(tx, finished, first)
    log = StoredLog(tx, match.id)
    for parent, ((seat, move), state) in enumerate(zip(moves, states, strict=True)):
        log.append(parent + 1, Event(EventKind.MOVE, seat, move, game.dump(state), parent))
    return match


def _result(played: Replay, sides: list[int]) -> Result:
    """The rules decide a game that was played out, unless the record says that it was lost on time."""
    verdict, outcome = played.record.verdict, played.game.rules.outcome(played.states[-1])
    if outcome and not (verdict and verdict.finish is Finish.TIME):
        return Result(Ending.PLAYED, outcome.winner)
    if verdict is None:
        return Result(Ending.ABANDONED)
    if verdict.winner is None:
        return Result(Ending.AGREED)
    return Result(_ENDINGS[verdict.finish], sides.index(verdict.winner))
