"""Fits the scale that turns Reversi's lead in discs into a winning chance, and checks it on games of another year.

    TABLETAP_DATA=... python3 run.py python -m training.reversi_chances

Positions of tournament games are searched to a fixed depth, so that the machine's load changes nothing. For each stage
it finds the lead at which the odds are e to 1 that makes the games' results likeliest. A draw is half a win.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks import reference
from bot.games.contract import Options
from bot.games.reversi import engine, midgame, rules
from bot.games.reversi.evaluation import DISC, load_weights
from bot.games.reversi.workspace import new_table, new_work

HELD_OUT_YEAR = "2025"
DEPTH = 8
"""A little short of what a review reaches in its time."""
SCALES = np.arange(0.5, 30, 0.1)
BANDS = 10

Numbers = NDArray[np.float64]
_WEIGHTS = load_weights()


class Sample(NamedTuple):
    """A position, as the side to move sees it."""

    empties: int
    lead: float
    result: float


def samples(line: str, rng: Random) -> Iterator[Sample]:
    """One position of the game from near each stage. A review solves those that come after the last."""
    moves, score, _year = line.split()
    black, white = map(int, score.split("-"))
    wanted = {stage + rng.randint(-4, 5) for stage in engine.STAGES}
    position = rules.start(Options(rules.SIZE), rng)
    for played in range(0, len(moves), 2):
        assert position.turn is not None
        if (empties := rules.SIZE**2 - sum(position.counts)) in wanted:
            result = 0.5 if black == white else float((black > white) == (position.turn == rules.BLACK))
            lead = midgame.deepen(*position.sides(position.turn), DEPTH, new_work(), new_table(14), _WEIGHTS) / DISC
            yield Sample(empties, lead, result)
        position = rules.apply(position, position.turn, moves[played : played + 2], rng)


def chances(empties: Numbers, leads: Numbers, scales: Sequence[float]) -> Numbers:
    return np.asarray(1 / (1 + np.exp(-leads / np.interp(empties, engine.STAGES, scales))))


def log_loss(said: Numbers, results: Numbers) -> float:
    said = said.clip(1e-6, 1 - 1e-6)
    return float(-np.mean(results * np.log(said) + (1 - results) * np.log(1 - said)))


def fit(empties: Numbers, leads: Numbers, results: Numbers) -> list[float]:
    """Each stage's scale in turn, a few times over, since a position lies between two stages."""
    scales = [5.0] * len(engine.STAGES)
    for stage in [*range(len(scales))] * 4:
        tried = ([*scales[:stage], round(float(scale), 1), *scales[stage + 1 :]] for scale in SCALES)
        scales = min(tried, key=lambda each: log_loss(chances(empties, leads, each), results))
    return scales


def report(name: str, said: Numbers, results: Numbers) -> None:
    """The calibration error is the mean gap between what was said and what happened, over bands of equal width."""
    band = np.minimum(said * BANDS, BANDS - 1).astype(int)
    error = sum(abs((said - results)[band == each].sum()) for each in range(BANDS)) / len(said)
    print(f"{name}: log loss {log_loss(said, results):.4f}, calibration error {error:.1%}")
    for each in range(BANDS):
        within = band == each
        print(f"  said {said[within].mean():6.1%}, scored {results[within].mean():6.1%} in {within.sum()} positions")


def main() -> None:
    rng, games = Random(1), reference.lines("reversi/wthor-2023-2025.txt")
    fitted_on, held_out = (
        np.array([each for line in games if line.endswith(HELD_OUT_YEAR) == held for each in samples(line, rng)]).T
        for held in (False, True)
    )
    scales = fit(*fitted_on)
    print(f"SCALES = {tuple(scales)}, from {fitted_on.shape[1]} positions; checked on {held_out.shape[1]}")
    empties, leads, results = held_out
    report("The engine's", np.array(list(map(engine.chance, leads, empties))), results)
    report("Fitted", chances(empties, leads, scales), results)


if __name__ == "__main__":
    main()
