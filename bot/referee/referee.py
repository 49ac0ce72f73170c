"""The only writer of matches: it creates them, and applies actions to them."""

from dataclasses import replace
from typing import Any

from bot.games.contract import Seat
from bot.games.registry import GAMES
from bot.match import step
from bot.match.actions import Action, NoteRivalEnded
from bot.match.model import Event, EventKind, Match, MatchView, Status
from bot.storage import downtime, matches
from bot.storage.database import Transaction
from bot.storage.matches import StoredLog

COMPUTER_DUE, PAR_DUE = "computer", "par"
"""The topics under which a transaction names the matches that wait for an engine."""


def create(tx: Transaction, draft: Match, state: Any = None) -> Match:
    """Store a draft with `state` as its first position, or else with a new one."""
    game = GAMES[draft.game]
    if state is None:
        state = game.rules.start(draft.options, tx.rng)
    match = matches.add(tx, draft)
    StoredLog(tx, match.id).append(0, Event(EventKind.CREATE, position=game.dump(state)))
    return match


def act(tx: Transaction, match: Match, action: Action) -> Match:
    """Apply an action to a match that this transaction has locked, store the outcome, and tell the listeners.

    Returns `match` itself if nothing came of it. Raises `Refusal` or `NeedsConfirmation` before anything is written.
    """
    log, twin = StoredLog(tx, match.id), twin_of(tx, match)
    before = _with_stall_given_back(tx, match)
    change = step.apply(before, state_of(tx, match), action, tx.now, log=log, rng=tx.rng, twin=twin)
    changed = change.match
    if changed == before:
        return match
    for sequence, event in enumerate(change.events, start=match.version + 1):
        log.append(sequence, event)
    matches.save(tx, changed, before=match)
    if change.events and changed.computer_due:
        tx.wake(COMPUTER_DUE, [match.id])
    if changed.help.par is None and match.help.par is not None:
        tx.wake(PAR_DUE, [match.id])
    for listener in [*tx.on_change, *(tx.on_result if change.ends_match or change.decides_duel else ())]:
        listener(tx, change)
    for listener in tx.on_slow_turn if match.timing.slow and match.due and changed.due != match.due else ():
        listener(tx, change)
    if twin and change.ends_match:
        act(tx, twin, NoteRivalEnded())
    return changed


def _with_stall_given_back(tx: Transaction, match: Match) -> Match:
    """After downtime an action may get here ahead of the timekeeper, which puts off the flags."""
    timing = match.timing
    if timing.clock is None or timing.allowed is None or timing.deadline is None:
        return match
    stall = downtime.stall(tx, match.id, timing.deadline)
    return replace(match, timing=timing.put_off(stall, tx.now)) if stall else match


def state_of(tx: Transaction, match: Match, sequence: int | None = None) -> Any:
    """The current state, secrets included, or the one that the event of that sequence holds."""
    position = StoredLog(tx, match.id).at(match.head.sequence if sequence is None else sequence).position
    assert position is not None
    return GAMES[match.game].load(position)


def twin_of(tx: Transaction, match: Match) -> Match | None:
    """The other half of a duel."""
    return matches.get(tx, match.duel.twin_id) if match.duel and match.duel.twin_id else None


def view(tx: Transaction, match: Match, seat: Seat | None) -> MatchView:
    """What a seat, or with None the public, may know of a match."""
    game, state = GAMES[match.game], state_of(tx, match)
    over = match.status is Status.FINISHED and not match.lesson
    seen = game.disclose(state) if game.disclose and over else game.rules.view(state, seat)
    return MatchView(match, seen, twin_of(tx, match))
