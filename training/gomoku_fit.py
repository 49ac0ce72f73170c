"""Fits Gomoku's network to games: its score to their TD(λ) results, and its policy to the moves that were found best.

The lines' vectors are not learnt one by one. A small network makes them from each line's features, so that rare lines
borrow from common ones. Whatever is done for each cell is compiled, and the layers are NumPy.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.games.gomoku.moves import candidates, is_pressed
from bot.games.gomoku.patterns import FEATURES, MAKES_FIVE, ROLE_COUNT, ROLES, lines
from bot.games.gomoku.position import clear, holds, place, played_before, toggle, ways
from bot.games.gomoku.rules import Rule
from bot.games.gomoku.threats import CERTAIN
from bot.games.gomoku.vectors import Vector, add, dot, load, maximum, multiply, store, where_positive
from bot.games.gomoku.work import (
    AXES,
    CELLS,
    FARTHEST,
    HIDDEN,
    LAST,
    LOGIT,
    SPOTS,
    WIDTH,
    WORDS,
    fill,
    new_work,
    rule_fields,
)
from bot.games.native import Record, kernel
from training.gomoku_games import Games

Arrays = dict[str, NDArray[np.float32]]
Samples = Any
_SAMPLE = np.dtype(
    [
        ("kinds", np.uint16, (SPOTS, AXES)),
        ("free", np.uint64, WORDS),
        ("listed", np.uint64, WORDS),
        ("apart", np.uint8, (2, SPOTS)),
        ("move", np.int64),
        # The slope of the loss with each cell's rating.
        ("slopes", np.float32, SPOTS),
    ],
    align=True,
)
LINE_HIDDEN = 96
BATCH, LEARNING_RATE, DECAY, BLEND, VALUE_SHARE = 1024, 0.006, 0.02, 0.7, 4.0


def first_weights(rng: np.random.Generator) -> Arrays:
    spreads = {
        "line_layer": ((FEATURES, LINE_HIDDEN), 0.15),
        "line_output": ((LINE_HIDDEN, WIDTH // 2), 0.02),
        "first_layer": ((WIDTH, HIDDEN), 0.03),
        "first_bias": ((ROLE_COUNT, HIDDEN), 0),
        "second_layer": ((HIDDEN, LAST), 0.15),
        "second_bias": ((LAST,), 0),
        "value": ((LAST,), 0.1),
        "policy_layer": ((HIDDEN, WIDTH), 0.02),
        "policy_bias": ((WIDTH,), 0.2),
        "nearness": ((2, (FARTHEST + 1) ** 2), 0),
    }
    return {name: rng.normal(0, spread, shape).astype(np.float32) for name, (shape, spread) in spreads.items()}


def results(games: Games) -> NDArray[np.float32]:
    """For each turn, the mover's chance: its search's, blended with later ones until a move that was not the best."""
    chances: NDArray[np.float32] = (1 + np.tanh(games["scores"].astype(np.float32) / (2 * LOGIT))) / 2
    followed = (games["played"] == games["best"]) & (np.arange(CELLS) + 1 < games["length"][:, None])
    followed &= np.abs(games["scores"]) < CERTAIN
    for turn in range(CELLS - 2, -1, -1):
        chances[:, turn] += BLEND * followed[:, turn] * (1 - chances[:, turn + 1] - chances[:, turn])
    return chances


@kernel()
def _describe(work: Record, games: Games, numbers: Any, turns: Any, samples: Samples, used: Any) -> None:
    """A position with a five to block is never evaluated, so it is given no free cells."""
    for index in range(len(samples)):
        game, turn, sample = games[numbers[index]], turns[index], samples[index]
        clear(work)
        for stone in range(turn - 1):
            work.played[stone] = spot = game.played[stone]
            toggle(work, spot, 1 + (stone & 1))
            for word in range(WORDS):
                work.near[stone + 1, word] = work.near[stone, word] | work.around[spot, word]
        work.stones = turn - 1
        place(work, game.played[turn - 1])
        pressed, forced = is_pressed(work), ways(work, 0, MAKES_FIVE) + ways(work, 1, MAKES_FIVE) > 0
        for word in range(WORDS):
            sample.free[word] = np.uint64(0) if forced else work.free[word]
            sample.listed[word] = candidates(work, pressed, word)
        useful = not forced and game.scores[turn] > -CERTAIN and holds(sample.listed, game.best[turn])
        sample.move = game.best[turn] if useful else -1
        for back in range(2):
            store(sample.apart, back, load(work.apart, played_before(work, back + 1), SPOTS))
        for spot in range(CELLS):
            for axis in range(AXES):
                sample.kinds[spot, axis] = kind = work.kinds[axis * SPOTS + spot]
                used[kind] = True


@kernel(inline=True)
def _cell(vectors: Any, sample: Record, spot: int) -> Vector:
    total = load(vectors, sample.kinds[spot, 0], WIDTH)
    for axis in range(1, AXES):
        total = add(total, load(vectors, sample.kinds[spot, axis], WIDTH))
    return maximum(total, 0)


@kernel()
def _pool(samples: Samples, vectors: Any, pooled: Any) -> None:
    for index, sample in enumerate(samples):
        total = load(pooled, index, WIDTH)
        for spot in range(CELLS):
            if holds(sample.free, spot):
                total = add(total, _cell(vectors, sample, spot))
        store(pooled, index, total)


@kernel(allocates=True)
def _policy_slopes(samples: Samples, vectors: Any, wanted: Any, nearness: Any, slopes: Any) -> float:
    """Add to the slopes of `wanted` and `nearness`, note each rating's, and return the loss."""
    (wanted_slopes, nearness_slopes), loss = slopes, 0.0
    cells, spots = np.empty((CELLS, WIDTH), np.float32), np.empty(CELLS, np.uint8)
    for index, sample in enumerate(samples):
        sample.slopes[:], count, total = 0, 0, 0.0
        for spot in range(CELLS if sample.move >= 0 else 0):
            spots[count] = spot
            count += holds(sample.listed, spot)
        for spot in spots[:count]:
            cell = _cell(vectors, sample, spot)
            store(cells, spot, cell)
            rating = nearness[0, sample.apart[0, spot]] + nearness[1, sample.apart[1, spot]]
            rating += dot(cell, load(wanted, index, WIDTH))
            sample.slopes[spot] = np.exp(max(min(rating, np.float32(60)), np.float32(-60)))
            total += sample.slopes[spot]
        loss -= np.log(sample.slopes[sample.move] / total) if count else 0
        wanted_slope = load(wanted_slopes, index, WIDTH)
        for spot in spots[:count]:
            sample.slopes[spot] = slope = sample.slopes[spot] / total - (spot == sample.move)
            wanted_slope = add(wanted_slope, multiply(load(cells, spot, WIDTH), slope))
            for back in range(2):
                nearness_slopes[back, sample.apart[back, spot]] += slope
        store(wanted_slopes, index, wanted_slope)
    return loss


@kernel()
def _line_slopes(samples: Samples, vectors: Any, wanted: Any, pooled_slopes: Any, slopes: Any) -> None:
    for index, sample in enumerate(samples):
        shared, rated = load(pooled_slopes, index, WIDTH), load(wanted, index, WIDTH)
        for spot in range(CELLS):
            if holds(sample.free, spot):
                slope = where_positive(add(shared, multiply(rated, sample.slopes[spot])), _cell(vectors, sample, spot))
                for axis in range(AXES):
                    kind = sample.kinds[spot, axis]
                    store(slopes, kind, add(load(slopes, kind, WIDTH), slope))


def _aligned(rows: int) -> NDArray[np.float32]:
    """Vectors that begin on cache lines."""
    memory = np.zeros((rows + 1) * WIDTH, np.float32)
    return memory[-memory.ctypes.data % 64 // 4 :][: rows * WIDTH].reshape(rows, WIDTH)


class Lessons:
    """The positions of some games under one rule."""

    def __init__(self, games: Games, rule: Rule) -> None:
        self._games, self._rule = games[games["rule"] == list(Rule).index(rule)], rule
        self._results, turns = results(self._games), np.arange(CELLS)
        searched = (turns >= self._games["opening"][:, None]) & (turns < self._games["length"][:, None])
        self._numbers, self._turns = np.nonzero(searched)
        self._work, self._samples = new_work(), np.zeros(BATCH, _SAMPLE)
        self._features = lines(rule).features.astype(np.float32)
        self._vectors, self._slopes = _aligned(len(self._features)), _aligned(len(self._features))
        fill(self._work, rule_fields(rule))

    def __len__(self) -> int:
        return len(self._turns)

    def slopes(self, weights: Arrays, rng: np.random.Generator) -> tuple[Arrays, tuple[float, float]]:
        """On a random batch: the gradient, the score's mean squared error and the policy's mean loss."""
        picks, samples = rng.integers(len(self), size=BATCH), self._samples
        numbers, turns, used = self._numbers[picks], self._turns[picks], np.zeros(len(self._vectors), bool)
        _describe(self._work, self._games, numbers, turns, samples, used)
        roles, counted = np.array(ROLES[self._rule])[turns % 2], samples["free"].any(axis=1)

        def turned(vectors: Any) -> Any:
            """From black's half first to the mover's, or back."""
            return np.where(turns[:, None] % 2, np.roll(vectors, WIDTH // 2, axis=1), vectors)

        features = self._features[used].reshape(-1, FEATURES)
        line_hidden = np.maximum(features @ weights["line_layer"], 0)
        self._vectors[used], self._slopes[used] = (line_hidden @ weights["line_output"]).reshape(-1, WIDTH), 0
        pooled = np.zeros((BATCH, WIDTH), np.float32)
        _pool(samples, self._vectors, pooled)
        roots = np.sqrt(turned(pooled) + 1)
        hidden = np.maximum((roots - 1) @ weights["first_layer"] + weights["first_bias"][roles], 0)
        last = np.maximum(hidden @ weights["second_layer"] + weights["second_bias"], 0)
        errors = ((1 + np.tanh(last @ weights["value"] / 2)) / 2 - self._results[numbers, turns]) * counted
        wanted = turned(hidden @ weights["policy_layer"] + weights["policy_bias"])

        of_wanted, of_nearness = np.zeros_like(wanted), np.zeros_like(weights["nearness"])
        loss = _policy_slopes(samples, self._vectors, wanted, weights["nearness"], (of_wanted, of_nearness))
        of_wanted, of_score = turned(of_wanted), VALUE_SHARE * errors
        of_last = np.outer(of_score, weights["value"]) * (last > 0)
        of_hidden = (of_last @ weights["second_layer"].T + of_wanted @ weights["policy_layer"].T) * (hidden > 0)
        _line_slopes(
            samples, self._vectors, wanted, turned(of_hidden @ weights["first_layer"].T / (2 * roots)), self._slopes
        )
        of_vectors = self._slopes[used].reshape(-1, WIDTH // 2)
        slopes = {
            "line_layer": features.T @ (of_vectors @ weights["line_output"].T * (line_hidden > 0)),
            "line_output": line_hidden.T @ of_vectors,
            "first_layer": (roots - 1).T @ of_hidden,
            "first_bias": np.eye(ROLE_COUNT, dtype=np.float32)[roles].T @ of_hidden,
            "second_layer": hidden.T @ of_last,
            "second_bias": of_last.sum(axis=0),
            "value": of_score @ last,
            "policy_layer": hidden.T @ of_wanted,
            "policy_bias": of_wanted.sum(axis=0),
            "nearness": of_nearness,
        }
        return slopes, (errors @ errors / counted.sum(), loss / np.sum(samples["move"] >= 0))


def fit(weights: Arrays, games: Games, steps: int, rng: np.random.Generator) -> NDArray[np.float64]:
    """Improve `weights` in place, with AdamW. Returns the two losses at the end."""
    lessons = [Lessons(games, rule) for rule in Rule]
    shares = np.array([len(some) for some in lessons]) / sum(map(len, lessons))
    means, squares = ({name: np.zeros_like(array) for name, array in weights.items()} for _ in range(2))
    losses = []
    for step in range(1, steps + 1):
        slopes, loss = lessons[rng.choice(len(lessons), p=shares)].slopes(weights, rng)
        losses.append(loss)
        rate = LEARNING_RATE * min(step / 100, 1 - step / steps)
        for name, array in weights.items():
            means[name] += 0.1 * (slopes[name] - means[name])
            squares[name] += max(0.01, 1 / step) * (slopes[name] ** 2 - squares[name])
            array -= rate * (means[name] / (np.sqrt(squares[name]) + 1e-3) + DECAY * array)
    recent: NDArray[np.float64] = np.mean(losses[-200:], axis=0)
    return recent
