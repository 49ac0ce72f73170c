"""Takes each tournament through its stages.

Each step is a short transaction that the columns call for, so a restart or a second worker loses and repeats nothing.
"""

import logging

from cachetools import TTLCache

from bot.clock import Clock
from bot.club.tournaments import games, telling
from bot.match.timing import MINUTE
from bot.storage import downtime, ratings, tournaments
from bot.storage.database import Database, StorageError, Transaction
from bot.tournament import matching
from bot.tournament.model import COUNTDOWN, LONGEST_WAIT, Presence, Stage, Tournament, TournamentView
from bot.tournament.pairings import Format, Pairing, Verdict

logger = logging.getLogger(__name__)

TICK_SECONDS, RETRY_SECONDS = 1, 30
GAMES_A_STEP = 4
"""Taps are handled between the steps."""
REST_SECONDS = 5
"""In an arena: the time to see a game's result, and to press Pause."""
BREAK_SECONDS = 15
REDRAW_SECONDS = 10
"""The least time between two drawings of the standings."""

_ABSENT = {Verdict.FIRST_BY_FORFEIT: slice(1, 2), Verdict.SECOND_BY_FORFEIT: slice(1), Verdict.BOTH_ABSENT: slice(2)}


async def direct(database: Database, clock: Clock) -> None:
    failing: TTLCache[int, bool] = TTLCache(1000, RETRY_SECONDS, clock.monotonic)
    while True:
        await clock.sleep(TICK_SECONDS)
        try:
            for tournament_id in await database.run(tournaments.needing_work):
                if tournament_id not in failing and not await _attend(database, tournament_id):
                    failing[tournament_id] = True
        except StorageError as error:
            logger.debug("Tournaments must wait for the database: %s", error)


async def _attend(database: Database, tournament_id: int) -> bool:
    """Take every step that is due. Returns whether that went well."""
    try:
        while await database.run(step, tournament_id):
            pass
    except StorageError:
        raise
    except Exception:
        logger.exception("Tournament %d could not go on, and will be tried again", tournament_id)
        return False
    return True


def step(tx: Transaction, tournament_id: int) -> bool:
    """Do the next thing that is due. Returns whether there may be more."""
    tournament = tournaments.get(tx, tournament_id)
    assert tournament is not None
    unsettled = tournaments.unsettled(tx, tournament)
    if decided := [each for each in unsettled if each.verdict]:
        _settle(tx, tournament, decided[:GAMES_A_STEP])
    elif unstarted := [each for each in unsettled if each.match_id is None]:
        for pairing in unstarted[:GAMES_A_STEP]:
            games.start(tx, tournament, pairing)
    elif tournament.over:
        return _tell_the_end(tx, tournament)
    elif not _advance(tx, tournament, unsettled):
        _rest(tx, tournament)
        return False
    tournaments.change(tx, tournament, stale=True)
    return True


def _settle(tx: Transaction, tournament: Tournament, decided: list[Pairing]) -> None:
    """Free the players of games that have ended. One who did not turn up is not paired again until they ask."""
    for pairing in decided:
        games.stop(tx, pairing)
        tournaments.set_pairing(tx, pairing, settled=True)
        tournaments.set_entrants(tx, tournament, pairing.players, free_at=tx.now + REST_SECONDS)
        for player_id in pairing.players[_ABSENT[pairing.verdict]] if pairing.verdict in _ABSENT else ():
            entrant = tournaments.entrant(tx, tournament, player_id)
            if entrant and entrant.presence is Presence.PLAYING:
                tournaments.set_entrants(tx, tournament, [player_id], presence=Presence.ABSENT)
                telling.tell(tx, tournament, entrant.player)


def _advance(tx: Transaction, tournament: Tournament, playing: list[Pairing]) -> bool:
    """Begin, pair, end a round or finish, if it is time to. Returns whether it was."""
    deadline = tournament.deadline
    if tournament.stage is Stage.OPEN:
        return _start_when_due(tx, tournament)
    # Until a heartbeat has passed the deadline, it may yet be put off for downtime.
    overdue = deadline is not None and deadline <= min(tx.now, downtime.accounted_until(tx))
    if tournament.terms.format is Format.ARENA:
        if not overdue or playing:
            return deadline is not None and tx.now < deadline and _pair_arena(tx, tournaments.view(tx, tournament))
        finish(tx, tournament, Stage.FINISHED)
    elif tournament.stage is Stage.BREAK:
        if deadline is not None and tx.now < deadline:
            return False
        _pair_round(tx, tournaments.view(tx, tournament))
    elif playing:
        for pairing in playing[:GAMES_A_STEP] if overdue else ():
            games.adjudicate(tx, tournament, pairing)
        return overdue
    elif tournament.round < tournament.rounds:
        tournaments.change(tx, tournament, stage=Stage.BREAK, deadline=tx.now + BREAK_SECONDS)
    else:
        finish(tx, tournament, Stage.FINISHED)
    return True


def _start_when_due(tx: Transaction, tournament: Tournament) -> bool:
    """With too few players at its time, it stays open for the organiser to start."""
    if tournament.deadline is None and tx.now >= tournament.opened_at + LONGEST_WAIT:
        finish(tx, tournament, Stage.CANCELLED)
    elif tournament.deadline is None or tx.now < tournament.deadline:
        return False
    elif len((view := tournaments.view(tx, tournament)).present) < 2:
        tournaments.change(tx, tournament, deadline=None)
    else:
        start(tx, view)
    return True


def start(tx: Transaction, view: TournamentView) -> None:
    """Seed the players by rating. They are paired at the next step."""
    tournament, terms = view.tournament, view.tournament.terms
    skills = ratings.of_players(tx, view.present, terms.game)
    tournaments.seed(tx, tournament, sorted(view.present, key=lambda player: -skills[player].mu))
    telling.redraw(tx, tournament)
    if terms.format is Format.ARENA:
        tournaments.change(tx, tournament, stage=Stage.PLAYING, deadline=tx.now + terms.length, drawn_at=tx.now)
        return
    rounds = terms.length if terms.format is Format.SWISS else matching.league_rounds(len(view.present))
    tournaments.change(tx, tournament, stage=Stage.BREAK, deadline=None, rounds=rounds, drawn_at=tx.now)


def _pair_arena(tx: Transaction, view: TournamentView) -> bool:
    """Results that have come in since this step began are not settled, so their players still count as busy."""
    busy = {player for pairing in tournaments.unsettled(tx, view.tournament) for player in pairing.players}
    present = view.present
    free = {player for player in present if player not in busy and view.entrants[player].free_at <= tx.now}
    if len(free) < 2:
        return False
    waited = {row.player: tx.now - view.entrants[row.player].free_at for row in view.standings if row.player in free}
    pairings = matching.arena(waited, view.pairings, alone=len(present) == 2)
    tournaments.add_pairings(tx, view.tournament, pairings)
    return bool(pairings)


def _pair_round(tx: Transaction, view: TournamentView) -> None:
    """A Swiss ends early once its players cannot all be given a new opponent."""
    tournament, number, present = view.tournament, view.tournament.round + 1, view.present
    if tournament.terms.format is Format.SWISS:
        points = {row.player: row.points for row in view.standings}
        points = {player: points[player] for player in present}
        pairings, deadline = matching.swiss(points, view.pairings, number, last=number == tournament.rounds), None
        if not pairings:
            finish(tx, tournament, Stage.FINISHED)
            return
    else:
        seeds = {entrant.seed: player for player, entrant in view.entrants.items()}
        pairings = matching.league(seeds, set(present), number, tournament.rounds)
        deadline = tx.now + tournament.terms.length
    tournaments.add_pairings(tx, tournament, pairings)
    tournaments.change(tx, tournament, stage=Stage.PLAYING, round=number, deadline=deadline)
    for pairing in pairings:
        for player in set(pairing.players).intersection(present) if pairing.verdict else ():
            telling.tell(tx, tournament, view.entrants[player].player)


def finish(tx: Transaction, tournament: Tournament, stage: Stage) -> None:
    """Games that are still going, as they may be when it is cancelled, end with no result."""
    tournaments.wind_up(tx, tournament)
    telling.redraw(tx, tournaments.change(tx, tournament, stage=stage, deadline=None))


def _tell_the_end(tx: Transaction, tournament: Tournament) -> bool:
    """To a few players at a time, since each note takes the whole table to draw. Returns whether there were any."""
    untold = tournaments.untold(tx, tournament, GAMES_A_STEP) if tournament.own_boards else []
    for player in untold:
        telling.tell(tx, tournament, player)
    if not untold:
        tournaments.change(tx, tournament, look_at=None)
    return bool(untold)


def _rest(tx: Transaction, tournament: Tournament) -> None:
    """Draw the message if that is due, and note when there will next be something to do."""
    deadline, drawn_at = tournament.deadline, min(tournament.drawn_at, tx.now)
    moments = [tx.now + LONGEST_WAIT if tournament.stage is not Stage.OPEN else tournament.opened_at + LONGEST_WAIT]
    counting_down = deadline is not None and 0 < deadline - tx.now <= COUNTDOWN
    stale = tournament.stale or (counting_down and tx.now >= drawn_at + MINUTE)
    stale |= deadline is not None and drawn_at < deadline <= tx.now
    if stale and tx.now >= drawn_at + REDRAW_SECONDS:
        telling.redraw(tx, tournament)
        stale, drawn_at = False, tx.now
    if stale or counting_down:
        moments.append(drawn_at + (REDRAW_SECONDS if stale else MINUTE))
    if deadline is not None:
        moments += [max(deadline, tx.now + TICK_SECONDS), deadline - COUNTDOWN]
    if tournament.terms.format is Format.ARENA and tournament.stage is Stage.PLAYING:
        for free_at in tournaments.free_times(tx, tournament):
            moments += [free_at, free_at + matching.REPEAT_AFTER_SECONDS]
    look_at = min((moment for moment in moments if moment > tx.now), default=tx.now)
    tournaments.change(tx, tournament, stale=stale, drawn_at=drawn_at, look_at=look_at)
