"""Learns Gomoku's evaluation and move ordering from the engine's own games.

    python3 run.py python -m training.gomoku

It starts from a rough ranking of the line patterns. Each round plays games with the weights so far, then fits the
evaluation to their TD(λ) results by logistic regression, and the policy to the moves that the search chose by softmax
regression. A shape's weight is the sum of its four patterns' weights and a correction of its own, so that rare shapes
borrow from common ones.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import typer
from numpy.typing import NDArray

from bot.games.gomoku.moves import NO_MOVE, SPOT_BITS, list_moves
from bot.games.gomoku.patterns import MAKES_FIVE, PATTERNS, SHAPE_COUNT, SHAPES
from bot.games.gomoku.position import (
    BOARD,
    CELLS,
    LOGIT,
    OUTLOOKS,
    STRIDE,
    WEIGHTS_FILE,
    new_work,
    outlook,
    place,
    take_back,
    ways,
)
from bot.games.gomoku.search import Table, deepen, new_table
from bot.games.gomoku.threats import CERTAIN, decided
from bot.games.native import Record, kernel

Samples = Any
Arrays = dict[str, NDArray[Any]]
SAMPLE = np.dtype(
    [
        ("shapes", np.uint16, (2, CELLS)),
        ("listed", np.uint8, CELLS),
        ("outlook", np.uint16),
        ("move", np.int16),
        ("side", np.int8),
        ("target", np.float32),
    ],
    align=True,
)

ROUNDS = ((1000, 300, 0.9), (2000, 400, 0.8), (2500, 800, 0.7), (2500, 1500, 0.7), (2000, 2000, 0.6))
"""Games, nodes searched for each move, and λ."""
ROUNDS_KEPT, CHUNKS = 4, 20
LONGEST_GAME, FAIR_OPENING, DEEPEST = 90, LOGIT, 20
STEPS, BATCH, LEARNING_RATE = 1200, 1024, 0.02
RATE_SHARES = {"value_lines": 0.1, "value": 0.25, "outlook": 0.5, "policy_lines": 1.0, "policy": 1.0}
DECAY = 2e-5
FIRST_RANKING = np.array([0, 0.1, 0.2, 0.5, 0.9, 1.0, 1.1, 1.2, 2.4, 2.6, 2.0, 6.0, 12.0])
PATTERN_COUNTS = np.array([np.bincount(shape, minlength=PATTERNS) for shape in SHAPES], np.float64)


@kernel()
def _think(work: Record, table: Table, nodes: int) -> int:
    work.stop[0], work.node_limit = 0, 0
    first = deepen(work, table, 1)
    work.node_limit = work.nodes + nodes
    return deepen(work, table, DEEPEST) or first


@kernel(allocates=True)
def _open(work: Record, table: Table) -> None:
    """A few random stones close together, anywhere on the board, that leave neither side far ahead."""
    while True:
        while work.stones:
            take_back(work)
        centre, stones = BOARD[np.random.randint(CELLS)], np.random.randint(2, 9)
        while work.stones < stones:
            spot = centre + np.random.randint(-3, 4) * STRIDE + np.random.randint(-3, 4)
            if work.free[spot]:
                place(work, spot)
        if not decided(work) and abs(_think(work, table, 300)) < FAIR_OPENING:
            return


@kernel()
def _describe(work: Record, sample: Record) -> None:
    """Only the policy's fit uses `listed` and `move`."""
    side, count = work.stones & 1, list_moves(work, NO_MOVE)
    sample.side, sample.outlook = side, outlook(work)
    for cell in range(CELLS):
        spot = BOARD[cell]
        sample.shapes[0, cell], sample.shapes[1, cell] = work.shapes[spot, side], work.shapes[spot, 1 - side]
        for index in range(count):
            sample.listed[cell] |= work.moves[work.stones, index] & (1 << SPOT_BITS) - 1 == spot
        if spot == work.best:
            sample.move = cell


@kernel(allocates=True)
def _play_games(games: int, nodes: int, blend: float, seed: int, samples: Samples, work: Record, table: Table) -> int:
    np.random.seed(seed)
    total = 0
    for _ in range(games):
        _open(work, table)
        first = total
        while work.stones < LONGEST_GAME and not decided(work):
            score = _think(work, table, nodes)
            if not ways(work, 1 - (work.stones & 1), MAKES_FIVE):
                _describe(work, samples[total])
                samples[total].target = 1 / (1 + np.exp(-score / LOGIT))
                if score < -CERTAIN:
                    samples[total].move = -1
                total += 1
            place(work, work.best)
        for index in range(total - 2, first - 1, -1):
            sample, following = samples[index], samples[index + 1]
            later = following.target if following.side == sample.side else 1 - following.target
            sample.target += blend * (later - sample.target)
    return total


def self_play(games: int, nodes: int, blend: float, seed: int, weights: Arrays) -> Samples:
    samples = np.zeros(games * LONGEST_GAME, SAMPLE)
    return samples[: _play_games(games, nodes, blend, seed, samples, new_work(weights), new_table(16))].copy()


@kernel(allocates=True)
def _gradients(samples: Samples, batch: Any, weights: Any, slopes: Any) -> tuple[float, float]:
    """Add the batch's gradients to `slopes`. Returns the value's squared error and the policy's loss."""
    (value, outlooks, policy), (value_slope, outlook_slope, policy_slope) = weights, slopes
    odds, squared, surprise = np.zeros(CELLS), 0.0, 0.0
    for index in batch:
        sample = samples[index]
        shapes, logit = sample.shapes, outlooks[sample.outlook]
        for cell in range(CELLS):
            logit += value[0, shapes[0, cell]] + value[1, shapes[1, cell]]
            odds[cell] = np.exp(policy[0, shapes[0, cell]] + policy[1, shapes[1, cell]]) if sample.listed[cell] else 0
        error, total = 1 / (1 + np.exp(-logit)) - sample.target, odds.sum()
        outlook_slope[sample.outlook] += error
        for cell in range(CELLS):
            for role in range(2):
                value_slope[role, shapes[role, cell]] += error
                if sample.move >= 0 and sample.listed[cell]:
                    policy_slope[role, shapes[role, cell]] += odds[cell] / total - (cell == sample.move)
        squared += error**2
        surprise -= np.log(odds[sample.move] / total) if sample.move >= 0 else 0
    return squared / len(batch), surprise / len(batch)


def expanded(parameters: Arrays) -> Arrays:
    """The engine's weights, in log-odds. A taken cell, shape 0, counts for nothing."""
    weights = {name: parameters[name] + parameters[f"{name}_lines"] @ PATTERN_COUNTS.T for name in ("value", "policy")}
    weights["value"] -= weights["value"][:, :1]
    return {"value": weights["value"], "outlook": parameters["outlook"], "policy": weights["policy"]}


def fit(samples: Samples, parameters: Arrays, rng: np.random.Generator) -> NDArray[np.float64]:
    """Improve `parameters` in place, with Adam. Returns the two losses."""
    means, squares = ({name: np.zeros_like(array) for name, array in parameters.items()} for _ in range(2))
    losses = []
    for step in range(1, STEPS + 1):
        weights = expanded(parameters)
        slopes = {name: np.zeros_like(array) for name, array in weights.items()}
        batch = rng.integers(len(samples), size=BATCH)
        losses.append(_gradients(samples, batch, tuple(weights.values()), tuple(slopes.values())))
        slopes["value"][:, 0] -= slopes["value"].sum(axis=1)
        slopes |= {f"{name}_lines": slopes[name] @ PATTERN_COUNTS for name in ("value", "policy")}
        rate = LEARNING_RATE * min(step / 50, 1 - step / STEPS)
        for name, array in parameters.items():
            slope = slopes[name] / BATCH + DECAY * array * (10 if name == "value" else 1)
            means[name] += 0.1 * (slope - means[name])
            squares[name] += max(0.005, 1 / step) * (slope**2 - squares[name])
            array -= rate * RATE_SHARES[name] * means[name] / (np.sqrt(squares[name]) + 1e-5)
    recent: NDArray[np.float64] = np.mean(losses[-100:], axis=0)
    return recent


def rounded(parameters: Arrays) -> Arrays:
    return {name: np.round(array * LOGIT).astype(np.int16) for name, array in expanded(parameters).items()}


def main(output: Path = WEIGHTS_FILE, threads: int = 2, scale: float = 1.0) -> None:
    """Train, writing the weights after each round. `scale` multiplies the number of games."""
    parameters = {
        "value_lines": np.outer([0.06, -0.05], FIRST_RANKING),
        "value": np.zeros((2, SHAPE_COUNT)),
        "outlook": np.zeros(OUTLOOKS),
        "policy_lines": np.outer([1, 0.8], FIRST_RANKING),
        "policy": np.zeros((2, SHAPE_COUNT)),
    }
    rng, rounds, began = np.random.default_rng(0), [], time.monotonic()
    for games, nodes, blend in ROUNDS:
        each, seeds = max(1, round(games * scale / CHUNKS)), rng.integers(2**31, size=CHUNKS).tolist()
        with ThreadPoolExecutor(threads) as pool:
            chunks = [pool.submit(self_play, each, nodes, blend, seed, rounded(parameters)) for seed in seeds]
        rounds.append(np.concatenate([chunk.result() for chunk in chunks], dtype=SAMPLE))
        del rounds[:-ROUNDS_KEPT]
        losses = fit(np.concatenate(rounds, dtype=SAMPLE), parameters, rng)
        np.savez_compressed(output, allow_pickle=False, **rounded(parameters))
        print(
            f"{time.monotonic() - began:4.0f} s, {nodes} nodes, {len(rounds[-1])} positions; losses {losses.round(3)}"
        )


if __name__ == "__main__":
    typer.run(main)
