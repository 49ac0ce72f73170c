"""Counting a game once it is decided: each person's result, and between people their ratings and head-to-head score."""

from collections.abc import Sequence
from dataclasses import replace

from openskill.models import PlackettLuce

from bot.referee import duels, log, time_limits
from bot.storage import boards, dailies, matches, ratings, results
from bot.storage.database import Transaction
from bot.storage.models import Change, Ending, Match, Player, Status, Tally, Unrated
from bot.storage.standings import Fate, Skill

RATED_A_DAY = 10
"""For one pair of people, at all games together, in a UTC day."""

_MODEL = PlackettLuce()
_OPPOSITE = {Fate.WON: Fate.LOST, Fate.DRAWN: Fate.DRAWN, Fate.LOST: Fate.WON}


def settle(tx: Transaction, match: Match) -> Match:
    """`match`, with its tally if it has just been decided. A duel can be decided while one half goes on."""
    if twin := log.twin_of(tx, match):
        return _settle_duel(tx, match, twin)
    result = match.result
    if match.status is not Status.FINISHED or result is None or result.ending is Ending.ABANDONED:
        return match
    people = [(seat, held.player) for seat, held in enumerate(match.seats) if held.player]
    if not people:
        return match
    seat, player = people[0]
    drawn = result.winner is None and len(match.seats) > 1
    fate = Fate.DRAWN if drawn else Fate.WON if result.winner == seat else Fate.LOST
    if len(people) > 1:
        return replace(match, tally=_count(tx, (match, match), match.players, fate))
    results.add(tx, match, player, fate, None, rated=False)
    if match.day is not None and fate is Fate.WON and not match.assisted:
        dailies.solved(tx, match)
    return match


def _settle_duel(tx: Transaction, match: Match, twin: Match) -> Match:
    winner = duels.winner(match, twin)
    if winner is None or results.entered(tx, match):
        return match
    fate, (player, rival) = Fate.WON if winner is match else Fate.LOST, (*match.players, *twin.players)
    if rival.forgotten:
        results.add(tx, match, player, fate, rival, rated=False)
        return match
    tally = _count(tx, (match, twin), (player, rival), fate)
    matches.save(tx, replace(twin, tally=replace(tally, wins=tally.wins[::-1], changes=tally.changes[::-1])))
    boards.change_all(tx, twin.id)
    return replace(match, tally=tally)


def _count(tx: Transaction, halves: tuple[Match, Match], pair: Sequence[Player], fate: Fate) -> Tally:
    """`fate` is that of the first of the pair."""
    for player_id in sorted(player.id for player in pair):
        tx.lock("rating", player_id)
    game, unrated = halves[0].game, _why_unrated(tx, halves, pair)
    results.add(tx, halves[0], pair[0], fate, pair[1], rated=not unrated)
    results.add(tx, halves[1], pair[1], _OPPOSITE[fate], pair[0], rated=not unrated)
    fates = results.head_to_head(tx, game, *pair)
    changes = () if unrated else _rate(tx, game, pair, fate)
    return Tally((fates[Fate.WON], fates[Fate.LOST]), fates[Fate.DRAWN], changes, unrated)


def _why_unrated(tx: Transaction, halves: tuple[Match, Match], pair: Sequence[Player]) -> Unrated | None:
    if halves[0].invited:
        return Unrated.INVITED
    if not all(moves for half in halves for moves in half.head.moves):
        return Unrated.EARLY
    midnight = time_limits.day_of(tx.now) * time_limits.DAY
    return Unrated.TOO_MANY if results.rated_since(tx, pair[0], pair[1], midnight) >= RATED_A_DAY else None


def _rate(tx: Transaction, game: str, pair: Sequence[Player], fate: Fate) -> tuple[Change, ...]:
    before = [ratings.get(tx, player, game) for player in pair]
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in before]
    ranks = [float(fate is Fate.LOST), float(fate is Fate.WON)]
    changes = []
    for player, old, (rated,) in zip(pair, before, _MODEL.rate(teams, ranks=ranks), strict=True):
        ratings.save(tx, player, game, new := Skill(rated.mu, rated.sigma, old.games + 1))
        changes.append(Change(new.rating, new.rating - old.rating, new.provisional))
    return tuple(changes)
