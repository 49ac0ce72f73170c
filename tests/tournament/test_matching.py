"""The pairings keep their rules, for any number of players and any results."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.tournament import matching
from bot.tournament.pairings import Format, Pairing, Verdict
from bot.tournament.standings import standings

FIELDS = st.integers(2, 24) | st.integers(2, 256)
SEEDS = st.integers(0, 10**6)
RESULTS = [Verdict.FIRST] * 4 + [Verdict.SECOND] * 4 + [Verdict.DRAW, Verdict.FIRST_BY_FORFEIT]
some = settings(max_examples=10, deadline=None, derandomize=True)


def played(pairings, rng):
    return [each._replace(verdict=each.verdict or rng.choice(RESULTS)) for each in pairings]


def sides(pairings):
    """By player, such as `FSSF`."""
    found = {}
    for each in pairings:
        for player, side in zip(each.players, "FS", strict=False) if each.second else ():
            found[player] = found.get(player, "") + side
    return found


def seated(pairings):
    return sorted(player for each in pairings for player in each.players)


def meetings(pairings):
    return Counter(frozenset(each.players) for each in pairings if each.second)


def swiss_rounds(size, rounds, rng, away=0.0):
    """Yields each round's players with their points, its pairings, and all pairings so far."""
    players, history = range(1, size + 1), []
    for number in range(1, rounds + 1):
        table = {row.player: row.points for row in standings(Format.SWISS, players, history)}
        points = {player: table[player] for player in players if rng.random() >= away}
        pairings = matching.swiss(points, history, number, last=number == rounds)
        history += played(pairings, rng)
        yield points, pairings, history


def check_swiss(size, seed):
    rounds = min(7, matching.league_rounds(size))
    for points, pairings, history in swiss_rounds(size, rounds, Random(seed)):
        assert seated(pairings) == sorted(points)
        assert sum(each.second is None for each in pairings) == size % 2
        assert max(meetings(history).values()) == 1
        assert max(Counter(each.first for each in history if each.second is None).values(), default=1) == 1
        # Later than this, the few opponents left may all be due the same side.
        if 2 * pairings[0].round <= size:
            for each in sides(history).values():
                assert abs(each.count("F") - each.count("S")) <= 2
                assert "FFF" not in each and "SSS" not in each


def check_league(size):
    rounds, players = matching.league_rounds(size), range(1, size + 1)
    history = []
    for number in range(1, rounds + 1):
        history += (pairings := matching.league(dict(enumerate(players)), players, number, rounds))
        assert seated(pairings) == list(players)
    assert meetings(history) == Counter(map(frozenset, combinations(players, 2)))
    for each in sides(history).values():
        assert abs(each.count("F") - each.count("S")) <= 1
        assert "FFF" not in each and "SSS" not in each


@some
@given(FIELDS, SEEDS)
@example(2, 0)
@example(256, 0)
def test_a_swiss_pairs_everyone_without_a_repeat_or_a_second_bye_and_balances_sides(size, seed):
    check_swiss(size, seed)


@some
@given(st.integers(2, 60))
@example(256)
def test_in_a_league_everyone_meets_everyone_once_with_balanced_sides(size):
    check_league(size)


@pytest.mark.slow
def test_the_same_holds_for_every_size():
    for size in range(2, 257):
        check_swiss(size, size)
        check_league(size)


@some
@given(st.integers(2, 40), SEEDS)
def test_a_swiss_whose_players_come_and_go_pairs_all_who_are_there_or_nobody(size, seed):
    for points, pairings, history in swiss_rounds(size, 6, Random(seed), away=0.3):
        assert seated(pairings) == sorted(points) or (not pairings and len(points) <= 10)
        assert max(meetings(history).values(), default=1) == 1


def test_a_swiss_begins_with_the_top_half_against_the_bottom_and_gives_the_lowest_the_bye():
    pairings = matching.swiss(dict.fromkeys(range(1, 10), 0), [], 1, last=False)
    assert [each.players for each in pairings] == [(1, 5), (6, 2), (3, 7), (8, 4), (9,)]


@some
@given(st.integers(3, 6), SEEDS)
def test_a_swiss_pairs_winners_with_winners(rounds, seed):
    players, history, rng = range(1, 2**rounds + 1), [], Random(seed)
    for number in range(1, 3):
        points = {row.player: row.points for row in standings(Format.SWISS, players, history)}
        pairings = matching.swiss(points, history, number, last=False)
        assert all(points[each.first] == points[each.second] for each in pairings)
        history += [each._replace(verdict=rng.choice([Verdict.FIRST, Verdict.SECOND])) for each in pairings]


def test_a_league_player_who_is_away_forfeits_without_a_game():
    pairings = matching.league({0: 1, 1: 2, 2: 3, 3: 4}, {2, 3, 4}, 1, 3)
    assert [(each.players, each.verdict) for each in pairings] == [((1, 4), Verdict.SECOND_BY_FORFEIT), ((2, 3), None)]


@some
@given(FIELDS, SEEDS)
@example(256, 0)
def test_an_arena_pairs_the_free_players_but_never_again_at_once(size, seed):
    rng, history, last = Random(seed), [], {}
    for _wave in range(6):
        waited = {player: rng.randrange(20) for player in rng.sample(range(1, size + 1), rng.randint(1, size))}
        pairings = matching.arena(waited, history, alone=False)
        assert len(set(seated(pairings))) == len(seated(pairings)) and set(seated(pairings)) <= set(waited)
        if len(waited) >= 6:
            left_out = set(waited) - set(seated(pairings))
            assert [waited[player] for player in left_out] == [min(waited.values())] * (len(waited) % 2)
        for each in pairings:
            assert last.get(each.first) != each.second and last.get(each.second) != each.first
            last |= {each.first: each.second, each.second: each.first}
        history += played(pairings, rng)


def test_two_who_have_just_met_in_an_arena_meet_again_with_sides_changed_only_if_nobody_else_comes():
    met = [Pairing(1, 2, 0, Verdict.FIRST)]
    assert matching.arena({1: 5, 2: 5}, met, alone=False) == []
    assert matching.arena({1: 5, 2: 5}, met, alone=True) == [Pairing(2, 1)]
    assert matching.arena({1: 30, 2: 30}, met, alone=False) == [Pairing(2, 1)]
    assert 3 in matching.arena({1: 0, 2: 0, 3: 60}, met, alone=False)[0].players
