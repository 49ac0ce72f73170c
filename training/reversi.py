"""Learns Reversi's evaluation from the engine's own games, starting from nothing.

    python3 run.py python -m training.reversi

Each round plays games with the weights so far, then fits them again to all the recent rounds' positions. A position's
target is TD(λ): its search score blended with the targets that follow it, down to the exactly solved ending.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import typer
from numpy.typing import NDArray

from bot.games.native import Record, kernel, popcount, trailing_zeros
from bot.games.reversi import evaluation
from bot.games.reversi.bitboards import ONE, legal, play
from bot.games.reversi.endgame import solve
from bot.games.reversi.evaluation import (
    DISC,
    EMPTIES_IN_A_STAGE,
    FEATURE_STARTS,
    FEATURES,
    STAGES,
    WEIGHTS_IN_A_STAGE,
    Weights,
    read_features,
)
from bot.games.reversi.midgame import deepen
from bot.games.reversi.workspace import Table, new_table, new_work

Samples = NDArray[Any]
SAMPLE = np.dtype(
    [("own", np.uint64), ("enemy", np.uint64), ("target", np.float32), ("mover", np.int8), ("chosen", bool)]
)

ROUNDS = (
    (10_000, 1, 1.0),
    (20_000, 1, 1.0),
    (30_000, 2, 0.95),
    (40_000, 2, 0.9),
    (50_000, 2, 0.85),
    (50_000, 2, 0.8),
    (40_000, 3, 0.8),
    (40_000, 3, 0.75),
)
"""Games, search depth and λ. At first only results can be trusted; later the search's scores are less noisy."""
ROUNDS_KEPT = 4
CHUNKS = 20
SOLVED_FROM = 11
RANDOM_OPENING, RANDOM_MOVE_CHANCE = 12, 0.04
EPOCHS, LEARNING_RATE, STAGE_OVERLAP = 5, 0.002, 4
PRECISION = 4
"""Weights are rounded to a multiple of this, which halves the file and costs nothing measurable."""

_BLACK, _WHITE = np.uint64(0x0000000810000000), np.uint64(0x0000001008000000)


@kernel(allocates=True)
def _play_game(depth: int, samples: Samples, work: Record, table: Table, weights: Weights) -> int:
    """Write one game's positions to `samples`, each with its search score, and return how many there are."""
    own, enemy, mover, count = _BLACK, _WHITE, 1, 0
    opening = np.random.randint(2, RANDOM_OPENING + 1)
    while legal(own, enemy) or legal(enemy, own):
        if not legal(own, enemy):
            own, enemy, mover = enemy, own, -mover
        options, empties = legal(own, enemy), popcount(~(own | enemy))
        for _ in range(np.random.randint(popcount(options))):
            options &= options - ONE
        work.best = any_move = trailing_zeros(options)
        sample = samples[count]
        sample.own, sample.enemy, sample.mover = own, enemy, mover
        if empties <= SOLVED_FROM:
            guess = int(mover * samples[count - 1].mover * samples[count - 1].target)
            sample.target = solve(own, enemy, guess, work, table, weights)
        else:
            sample.target = deepen(own, enemy, depth, work, table, weights) / DISC
        sample.chosen = count >= opening and np.random.random() > RANDOM_MOVE_CHANCE
        own, enemy = play(own, enemy, work.best if sample.chosen else any_move)
        mover, count = -mover, count + 1
    return count


@kernel(allocates=True)
def _play_games(
    games: int, depth: int, blend: float, seed: int, samples: Samples, work: Record, table: Table, weights: Weights
) -> int:
    np.random.seed(seed)
    total = 0
    for _ in range(games):
        game = samples[total:]
        count = _play_game(depth, game, work, table, weights)
        for index in range(count - 2, -1, -1):
            sample, following = game[index], game[index + 1]
            if sample.chosen:
                sample.target += blend * (sample.mover * following.mover * following.target - sample.target)
        total += count
    return total


def self_play(games: int, depth: int, blend: float, seed: int, weights: Weights) -> Samples:
    samples = np.zeros(60 * games, SAMPLE)
    return samples[: _play_games(games, depth, blend, seed, samples, new_work(), new_table(16), weights)]


def mirror_twins() -> NDArray[np.uint32]:
    """For each weight, the first that must equal it because their patterns are mirror images."""
    twins = np.arange(WEIGHTS_IN_A_STAGE, dtype=np.uint32)
    for pattern, start in zip(evaluation.PATTERNS, evaluation.STARTS, strict=False):
        squares, *others = evaluation.images(pattern)
        numbers = np.arange(3 ** len(squares))
        for image in others:
            if set(image) == set(squares):
                mirrored = sum(
                    numbers // 3**place % 3 * 3 ** image.index(square) for place, square in enumerate(squares)
                )
                twins[start + numbers] = np.minimum(twins[start + numbers], start + mirrored)
    return twins


@kernel(allocates=True)
def _descend(samples: Samples, weights: NDArray[np.float32], twins: NDArray[np.uint32], rate: float) -> float:
    """One pass of stochastic gradient descent on the squared error. Returns the mean of that error."""
    features, picked, total = np.zeros(FEATURES, np.uint16), np.zeros(FEATURES, np.uint32), 0.0
    for index in range(len(samples)):
        read_features(samples[index].own, samples[index].enemy, features)
        error = samples[index].target
        for feature in range(FEATURES):
            picked[feature] = twins[FEATURE_STARTS[feature] + features[feature]]
            error -= weights[picked[feature]]
        for feature in range(FEATURES):
            weights[picked[feature]] += rate * error
        total += error * error
    return total / max(len(samples), 1)


def fit(samples: Samples, rng: np.random.Generator) -> tuple[Weights, list[float]]:
    """From the end backwards. Each stage starts from the last, which lends it the patterns that it rarely sees."""
    empties = 64 - np.bitwise_count(samples["own"] | samples["enemy"]).astype(np.int8)
    twins, weights = mirror_twins(), np.zeros(WEIGHTS_IN_A_STAGE, np.float32)
    stages, errors = [], []
    for first in range(0, STAGES * EMPTIES_IN_A_STAGE, EMPTIES_IN_A_STAGE):
        for epoch in range(EPOCHS):
            overlap = STAGE_OVERLAP * (EPOCHS - 1 - epoch) // (EPOCHS - 1)
            near = np.flatnonzero((empties >= first - overlap) & (empties < first + EMPTIES_IN_A_STAGE + overlap))
            error = _descend(samples[rng.permutation(near)], weights, twins, LEARNING_RATE / (1 + epoch**2))
        stages.append(np.round(weights[twins] * DISC / PRECISION) * PRECISION)
        errors.append(round(error**0.5, 1))
    return np.concatenate(stages).astype(np.int16), errors


def main(output: Path = evaluation.WEIGHTS_FILE, threads: int = 2, scale: float = 1.0) -> None:
    """Train, writing the weights after each round. `scale` multiplies the number of games."""
    weights = np.zeros(STAGES * WEIGHTS_IN_A_STAGE, np.int16)
    rng, rounds, began = np.random.default_rng(0), [], time.monotonic()
    for games, depth, blend in ROUNDS:
        each = max(1, round(games * scale / CHUNKS))
        with ThreadPoolExecutor(threads) as pool:
            chunks = [
                pool.submit(self_play, each, depth, blend, int(seed), weights)
                for seed in rng.integers(2**31, size=CHUNKS)
            ]
        rounds.append(np.concatenate([chunk.result() for chunk in chunks]))
        del rounds[:-ROUNDS_KEPT]
        weights, errors = fit(np.concatenate(rounds), rng)
        np.savez_compressed(output, weights=weights.reshape(STAGES, -1))
        print(f"{time.monotonic() - began:4.0f} s, depth {depth}; error in discs by stage: {errors}")


if __name__ == "__main__":
    typer.run(main)
