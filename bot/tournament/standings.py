"""The standings, always counted afresh from the pairings, so that a corrected result corrects everything."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from bot.tournament.pairings import DRAW, LOSS, SCORES, WIN, Format, Pairing, Verdict

STREAK = 2
"""In an arena, a game that follows so many wins in a row scores double."""


class Standing(NamedTuple):
    player: int
    place: int | None
    """Shared by those who are level on points and on the tie-break. None for a player who was removed."""
    points: float
    tie_break: float
    """Wins in an arena, Buchholz in a Swiss, and Sonneborn-Berger in a league."""
    wins: int
    draws: int
    losses: int
    on_streak: bool


def standings(
    format_: Format, players: Sequence[int], pairings: Iterable[Pairing], removed: Collection[int] = ()
) -> list[Standing]:
    """The best first. `pairings` are in the order they were made, and players who are level keep their order."""
    points: dict[int, float] = defaultdict(float)
    games: dict[int, list[tuple[int, int]]] = defaultdict(list)
    run: dict[int, int] = defaultdict(int)
    arena = format_ is Format.ARENA
    for first, second, _round, verdict, *_rest in pairings:
        if verdict is Verdict.BYE and format_ is Format.SWISS:
            points[first] += 1
        if second is None or verdict is None or verdict not in SCORES:
            continue
        for player, opponent, score in zip((first, second), (second, first), SCORES[verdict], strict=True):
            points[player] += score * (2 if run[player] >= STREAK else 1) if arena else score / WIN
            run[player] = run[player] + 1 if score == WIN else 0
            games[player].append((opponent, score))

    def unplaced(player: int) -> Standing:
        scores = Counter(score for _opponent, score in games[player])
        if arena:
            tie_break = float(scores[WIN])
        elif format_ is Format.SWISS:
            tie_break = sum(points[opponent] for opponent, _score in games[player])
        else:
            tie_break = sum(points[opponent] * score / WIN for opponent, score in games[player])
        record = scores[WIN], scores[DRAW], scores[LOSS]
        return Standing(player, None, points[player], tie_break, *record, arena and run[player] >= STREAK)

    table = sorted(map(unplaced, players), key=lambda row: (row.player in removed, -row.points, -row.tie_break))
    places: dict[tuple[float, float], int] = {}
    return [
        row if row.player in removed else row._replace(place=places.setdefault((row.points, row.tie_break), place))
        for place, row in enumerate(table, start=1)
    ]
