"""The standings, counted by the rules in docs/tournaments.md from what the players saw. It uses none of the bot."""

from itertools import combinations


def standings(format_, games, rounds_present):
    """Each player's place, points and tie-break.

    `games` are in the order that they began, each as `{name: 1, ½ or 0}`. `rounds_present` gives, for each player, the
    number of rounds in which they were there to be paired.
    """
    own = {name: [game for game in games if name in game] for name in rounds_present}
    if format_ == "arena":
        table = {name: _arena([game[name] for game in played]) for name, played in own.items()}
    else:
        # A round without a game is a bye in a Swiss, and in a league of an even number an opponent's absence.
        points = {name: sum(game[name] - 1 for game in own[name]) + rounds_present[name] for name in own}
        if format_ == "league":
            games = [*games, *_unplayed(games, rounds_present)]
        table = {name: (points[name], _tie_break(format_, name, games, points)) for name in own}
    return {name: (1 + sum(other > score for other in table.values()), *score) for name, score in table.items()}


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
