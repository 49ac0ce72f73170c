"""Who plays whom next. A Swiss round and an arena's wave are each a matching of least cost, found by rustworkx."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import groupby

from bot.tournament.pairings import Pairing, Past, Verdict, forfeit, pasts_of

NEIGHBOURS = 12
"""Each player is first tried against only so many of those after them. With 256 that is several times as quick."""
MOST_IMBALANCE = 2
"""Nobody should move first, or second, this many more times than the other way and then again; nor thrice running."""
REPEAT_AFTER_SECONDS = 30
"""In an arena, two who have just met wait so long for anyone else before they meet again."""

_BYE = 0
"""Stands for the opponent of the player who has none. No player has this id."""
# Each of these outweighs any number of those after it.
_SECOND_BYE, _SIDE_CLASH, _POINTS_APART, _SIDE_WISH = 10**17, 10**14, 10**7, 10**4

_Pair = tuple[int, int]
_Cost = Callable[[int, int], int | None]
"""Of pairing two players, of whom the earlier in the order is given first. None if they must not meet."""


def _cheapest(order: Sequence[int], cost: _Cost, reach: int) -> list[_Pair]:
    """As many pairs as there can be of players at most `reach` apart in `order`, at the least cost in all."""
    import rustworkx

    edges = [
        (one, other, price)
        for one in range(len(order))
        for other in range(one + 1, min(one + 1 + reach, len(order)))
        if (price := cost(order[one], order[other])) is not None
    ]
    dearest = max((price for _one, _other, price in edges), default=0)
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(order)
    graph.add_edges_from(edges)
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda price: dearest + 1 - price)
    return [(order[one], order[other]) for one, other in sorted(map(sorted, found))]


def _wish(past: Past) -> int:
    """Positive for a player who is due to move first, and negative for second. From 4 up it must be granted."""
    if not past.sides:
        return 0
    if abs(past.balance) >= MOST_IMBALANCE:
        return -3 * past.balance
    if past.sides[-2:] == [past.sides[-1]] * 2:
        return -4 * past.sides[-1]
    return -2 * past.balance or -past.sides[-1]


def _with_sides(pairs: Sequence[_Pair], wishes: Mapping[int, int], round_: int) -> list[Pairing]:
    """The stronger wish is granted. Between equal wishes, the higher player moves first at every other table."""
    pairings = []
    for table, (one, other) in enumerate(pairs):
        keep = wishes[one] > wishes[other] if wishes[one] != wishes[other] else table % 2 == 0
        pairings.append(Pairing(one, other, round_) if keep else Pairing(other, one, round_))
    return pairings


def swiss(points: Mapping[int, float], earlier: Sequence[Pairing], round_: int, *, last: bool) -> list[Pairing]:
    """A round for the players in `points`, who are in order of strength. Empty if there is none without a repeat.

    What matters most comes first: no second bye, balanced sides, equal points, alternating sides, and then that the top
    half of those on equal points meets the bottom half. The bye goes to the lowest.
    """
    pasts = pasts_of(points, earlier)
    wishes = {player: _wish(pasts[player]) for player in points}
    met = {player: set(pasts[player].opponents) for player in points}
    ranked = sorted(points, key=lambda player: -points[player])
    order = [*_folded(ranked, points), *[_BYE] * (len(points) % 2)]
    places = {player: place for place, player in enumerate(order)}

    def cost(one: int, other: int) -> int | None:
        if other == _BYE:
            above_last = int(2 * (points[one] - points[ranked[-1]]))
            return pasts[one].byes * _SECOND_BYE + (above_last + 1) ** 2 * _POINTS_APART + ranked[::-1].index(one)
        if other in met[one]:
            return None
        price = int(2 * (points[one] - points[other])) ** 2 * _POINTS_APART + places[other] - places[one]
        if wishes[one] * wishes[other] > 0:
            price += _SIDE_CLASH if min(abs(wishes[one]), abs(wishes[other])) >= 4 else _SIDE_WISH
        return price

    pairs = _cheapest(order, cost, NEIGHBOURS)
    if 2 * len(pairs) < len(order) or any((cost(*pair) or 0) >= _SIDE_CLASH for pair in pairs):
        pairs = _cheapest(order, cost, len(order))
    if 2 * len(pairs) < len(order) or len(points) < 2:
        return []
    if not last and 2 * (round_ + 1) > len(order):
        pairs = _leaving_a_round(order, cost, pairs)
    byes = [Pairing(one, None, round_, Verdict.BYE) for one, other in pairs if other == _BYE]
    return [*_with_sides([pair for pair in pairs if _BYE not in pair], wishes, round_), *byes]


def _folded(ranked: Sequence[int], points: Mapping[int, float]) -> list[int]:
    """With each of the top half of those on equal points just before their counterpart in the bottom half."""
    order: list[int] = []
    for _points, level in groupby(ranked, points.__getitem__):
        group = list(level)
        if len(order) % 2:
            order.append(group.pop(0))
        half = len(group) // 2
        order += [player for pair in zip(group[:half], group[half:], strict=False) for player in pair]
        order += group[2 * half :]
    return order


def _leaving_a_round(order: Sequence[int], cost: _Cost, best: list[_Pair]) -> list[_Pair]:
    """In a small field the best round can leave no way to pair the next. Then one like it that does is taken."""

    def without(banned: Collection[_Pair]) -> list[_Pair]:
        def allowed(one: int, other: int) -> int | None:
            second_bye = (price := cost(one, other)) is not None and price >= _SECOND_BYE
            return None if second_bye or (one, other) in banned else price

        return _cheapest(order, allowed, len(order))

    for banned in ([], *([pair] for pair in reversed(best))):
        pairs = without(banned)
        if len(pairs) == len(best) == len(without(pairs)):
            return pairs
    return best


def arena(waited: Mapping[int, float], earlier: Sequence[Pairing], *, alone: bool) -> list[Pairing]:
    """Games for the free players, who are in order of standing, each with the seconds that they have waited.

    Neighbours meet, those who have met least first. If one must be left out it is whoever has waited least. `alone`
    says that nobody else could become free, so that there is no use in putting off a repeat.
    """
    pasts = pasts_of(waited, earlier)
    places = {player: place for place, player in enumerate(waited)}
    longest = max(waited.values(), default=0)

    def cost(one: int, other: int) -> int | None:
        price = places[other] - places[one] + 3 * pasts[one].opponents.count(other)
        if pasts[one].opponents[-1:] == [other] or pasts[other].opponents[-1:] == [one]:
            if not alone and min(waited[one], waited[other]) < REPEAT_AFTER_SECONDS:
                return None
            price += 10**4
        return price + 10**7 * (int(longest - waited[one]) + int(longest - waited[other]))

    pairs = _cheapest(list(waited), cost, NEIGHBOURS)
    return _with_sides(pairs, {player: _wish(pasts[player]) for player in waited}, 0)


def league_rounds(players: int) -> int:
    return players - 1 + players % 2


def league(seeds: Mapping[int, int], present: Collection[int], round_: int, rounds: int) -> list[Pairing]:
    """A round, from 1, by Berger's tables. `seeds` gives the player of each number from 0 to `rounds` that has one.

    Whoever is not `present` forfeits without a game.
    """
    pivot = (round_ - 1) * (rounds + 1) // 2 % rounds
    tables = [(pivot, rounds) if round_ % 2 else (rounds, pivot)]
    tables += [((pivot + step) % rounds, (pivot - step) % rounds) for step in range(1, (rounds + 1) // 2)]
    pairings = []
    for table in tables:
        match [seeds[number] for number in table if number in seeds]:
            case [one]:
                pairings.append(Pairing(one, None, round_, Verdict.BYE))
            case [one, other]:
                absent = one not in present, other not in present
                pairings.append(Pairing(one, other, round_, forfeit(*absent) if any(absent) else None))
    return pairings
