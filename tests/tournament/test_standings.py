from bot.tournament.pairings import Format, Pairing, Verdict
from bot.tournament.standings import standings


def table(format_, *games, removed=()):
    pairings = [Pairing(first, second, 0, verdict and Verdict(verdict)) for first, second, verdict in games]
    return [row[:4] for row in standings(format_, [1, 2, 3, 4], pairings, removed)]


def test_an_arena_doubles_the_score_after_two_wins_in_a_row():
    games = [(1, 2, "first"), (3, 1, "second"), (1, 4, "void"), (1, 4, "first"), (1, 2, "draw"), (1, 3, "first")]
    assert table(Format.ARENA, *games, (2, 4, None)) == [(1, 1, 12, 4), (2, 2, 1, 0), (3, 3, 0, 0), (4, 3, 0, 0)]


def test_a_swiss_gives_a_point_for_a_bye_and_breaks_ties_by_buchholz():
    games = [(1, 2, "first"), (3, None, "bye"), (3, 1, "draw"), (2, 4, "first_by_forfeit")]
    assert table(Format.SWISS, *games) == [(1, 1, 1.5, 2.5), (3, 2, 1.5, 1.5), (2, 3, 1, 1.5), (4, 4, 0, 1)]


def test_a_league_gives_nothing_for_a_bye_and_breaks_ties_by_sonneborn_berger():
    games = [(1, 4, "first"), (2, 3, "first"), (3, 4, "first"), (1, 2, "both_absent"), (4, None, "bye")]
    assert table(Format.LEAGUE, *games) == [(2, 1, 1, 1), (1, 2, 1, 0), (3, 2, 1, 0), (4, 4, 0, 0)]


def test_a_removed_player_has_no_place_and_their_opponents_keep_what_they_scored():
    games = [(1, 2, "first"), (1, 3, "draw")]
    assert table(Format.ARENA, *games, removed={1}) == [(3, 1, 1, 0), (2, 2, 0, 0), (4, 2, 0, 0), (1, None, 3, 1)]
