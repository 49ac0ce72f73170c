"""The standings, counted by the rules in docs/tournaments.md from what the players saw. It uses none of the bot."""

from itertools import combinations


def standings(format_, games, rounds_present):
    """Each player's place, points and tie-break.

    `games` are in the order that they began, each as `{name: 1, ½ or 0}`. `rounds_present` gives, for each player, the
    number of rounds in which they were there to be paired.
    """
    # A round without a game is a bye in a Swiss, and in a league of an even number an opponent's absence.
    free = {name: present - sum(name in game for game in games) for name, present in rounds_present.items()}
    unplayed = [*_unplayed(games, rounds_present)] if format_ == "league" else []
    return table(format_, games, free, unplayed)


def table(format_, games, free_points, unplayed=()):
    """The same, given each player's points for rounds without a game. `unplayed` count for the tie-break alone."""
    own = {name: [game[name] for game in games if name in game] for name in free_points}
    if format_ == "arena":
        rows = {name: _arena(scores) for name, scores in own.items()}
    else:
        points = {name: sum(scores) + free_points[name] for name, scores in own.items()}
        rows = {name: (points[name], _tie_break(format_, name, [*games, *unplayed], points)) for name in own}
    return {name: (1 + sum(other > score for other in rows.values()), *score) for name, score in rows.items()}


def _arena(scores):
    doubled = [number >= 2 and scores[number - 2 : number] == [1, 1] for number in range(len(scores))]
    return sum(score * (4 if double else 2) for score, double in zip(scores, doubled, strict=True)), scores.count(1)


def _unplayed(games, rounds_present):
    """Of two who never met, the one who was there more often was there then, or else beat someone with no points."""
    met = [set(game) for game in games]
    for pair in combinations(rounds_present, 2):
        if set(pair) not in met:
            absent, present = sorted(pair, key=rounds_present.get)
            yield {present: int(rounds_present[present] > rounds_present[absent]), absent: 0}


def _tie_break(format_, name, games, points):
    met = [(game[name], other) for game in games if name in game for other in game if other != name]
    return sum(points[other] * (score if format_ == "league" else 1) for score, other in met)
