"""Counting a match once it is decided: each person's result, records, and between people ratings and head-to-head."""

from collections.abc import Sequence
from dataclasses import replace

from openskill.models import PlackettLuce

from bot.games.registry import GAMES
from bot.match import timing
from bot.match.model import Change, Ending, Match, Player, Status, duel_winner
from bot.storage import boards, dailies, people, ratings, records, results, summaries
from bot.storage.database import Transaction
from bot.storage.models.club import PlayerResult, RatingChange, Skill, Tally, Unrated

RATED_A_DAY = 10
"""For one pair of people, at all games together, in a UTC day."""

_UNCOUNTED = (Ending.ABANDONED, Ending.VOID)
_MODEL = PlackettLuce()
WON, DRAWN, LOST = PlayerResult.WON, PlayerResult.DRAWN, PlayerResult.LOST
_OPPOSITE = {WON: LOST, DRAWN: DRAWN, LOST: WON}


def on_result(tx: Transaction, change: Change) -> None:
    """Listens to the referee, in the transaction that ends a match or decides a duel."""
    match, result = change.match, change.match.result
    if match.tactic or match.lesson:
        return
    if change.twin and change.decides_duel:
        _count_duel(tx, match, change.twin)
    if result is None or match.status is Status.CLOSED or result.ending in _UNCOUNTED or not match.players:
        return
    played_out = result.ending is Ending.PLAYED
    if late := played_out and match.daily is not None and timing.daily_is_closed(match.daily.day, tx.now):
        summaries.add_to(tx, match.id, late=True)
    if played_out and not (late or match.help.used):
        _enter_score(tx, change)
    if match.duel:
        return
    drawn = result.winner is None and len(match.seats) > 1
    first = DRAWN if drawn else WON if result.winner == match.seat_of(match.players[0]) else LOST
    if len(match.players) > 1:
        summaries.add_to(tx, match.id, tally=_count(tx, (match, match), match.players, first))
        return
    results.add(tx, match, match.players[0], first, None, assisted=late or match.help.used)
    if match.daily and first is WON and not late:
        dailies.solved(tx, match)


def _enter_score(tx: Transaction, change: Change) -> None:
    match = change.match
    outcome = GAMES[match.game].rules.outcome(change.state)
    if outcome is None or outcome.score is None or match.chat_id is None:
        return
    contest, player_id = (match.game, match.options), match.players[0].id
    bests = [records.best(tx, *contest, owner) for owner in (match.players[0], people.get_chat(tx, match.chat_id))]
    records.submit(tx, *contest, outcome.score, player_id=player_id, chat_id=match.chat_id)
    player_record, chat_record = (best is None or outcome.score > best for best in bests)
    summaries.add_to(tx, match.id, player_record=player_record, chat_record=chat_record)


def _count_duel(tx: Transaction, match: Match, twin: Match) -> None:
    result, (player, rival) = WON if duel_winner(match, twin) is match else LOST, (*match.players, *twin.players)
    if rival.forgotten:
        results.add(tx, match, player, result, rival)
        return
    tally = _count(tx, (match, twin), (player, rival), result)
    summaries.add_to(tx, match.id, tally=tally)
    summaries.add_to(tx, twin.id, tally=replace(tally, wins=tally.wins[::-1], changes=tally.changes[::-1]))
    boards.redraw_match(tx, twin.id)


def _count(tx: Transaction, halves: tuple[Match, Match], pair: Sequence[Player], result: PlayerResult) -> Tally:
    """`result` is that of the first of the pair."""
    for player_id in sorted(player.id for player in pair):
        tx.lock("rating", player_id)
    game, unrated = halves[0].game, _why_unrated(tx, halves, pair)
    results.add(tx, halves[0], pair[0], result, pair[1], rated=not unrated)
    results.add(tx, halves[1], pair[1], _OPPOSITE[result], pair[0], rated=not unrated)
    so_far = results.head_to_head(tx, game, *pair)
    changes = () if unrated else _rate(tx, game, pair, result)
    return Tally((so_far[WON], so_far[LOST]), so_far[DRAWN], changes, unrated)


def _why_unrated(tx: Transaction, halves: tuple[Match, Match], pair: Sequence[Player]) -> Unrated | None:
    if halves[0].invitation and not halves[0].between_strangers:
        return Unrated.INVITED
    if any(half.unrated for half in halves) or _clock_can_be_hidden(tx, halves[0]):
        return Unrated.AGREED
    if not all(turns for half in halves for turns in half.head.turns):
        return Unrated.EARLY
    midnight = timing.day_of(tx.now) * timing.DAY
    return Unrated.TOO_MANY if results.rated_since(tx, pair[0], pair[1], midnight) >= RATED_A_DAY else None


def _clock_can_be_hidden(tx: Transaction, match: Match) -> bool:
    """Whoever sent an inline message can delete it while the other's clock runs, and the bot is not told."""
    return match.timing.clock is not None and match.chat_id is not None and people.get_chat(tx, match.chat_id).inline


def _rate(tx: Transaction, game: str, pair: Sequence[Player], result: PlayerResult) -> tuple[RatingChange, ...]:
    before = [ratings.get(tx, player, game) for player in pair]
    changes = []
    for player, old, new in zip(pair, before, after_game(before, result), strict=True):
        ratings.save(tx, player, game, new)
        changes.append(RatingChange(new.rating, new.rating - old.rating, new.provisional))
    return tuple(changes)


def after_game(pair: Sequence[Skill], result: PlayerResult) -> list[Skill]:
    """`result` is that of the first of the pair."""
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in pair]
    rated = _MODEL.rate(teams, ranks=[float(result is LOST), float(result is WON)])
    return [Skill(new.mu, new.sigma, old.games + 1) for old, (new,) in zip(pair, rated, strict=True)]
