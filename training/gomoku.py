"""Learns Gomoku's network from the engine's own games.

    python3 run.py python -m training.gomoku

Each round plays games under all three rules with the weights so far, and then fits the network to the latest games.
It goes on from the weights that the engine has, or with `--afresh` starts from random ones.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import typer

from bot.games.gomoku.rules import Rule
from bot.games.gomoku.work import WEIGHTS_FILE
from training.gomoku_fit import first_weights, fit
from training.gomoku_games import GAME, Games, self_play

_RULES = (Rule.FREESTYLE, Rule.RENJU, Rule.FREESTYLE, Rule.STANDARD) * 5
"""A round is played in so many equal parts."""
_ROUNDS_KEPT = 3


def main(
    output: Path = WEIGHTS_FILE,
    afresh: bool = False,
    rounds: int = 5,
    games: int = 20_000,
    nodes: int = 1500,
    steps: int = 8000,
    threads: int = 2,
) -> None:
    """Train, writing the weights after each round of so many `games`, `nodes` a move, and `steps` of fitting."""
    rng, began = np.random.default_rng(0), time.monotonic()
    weights = first_weights(rng) if afresh else dict(np.load(WEIGHTS_FILE))
    played: list[Games] = []
    for _ in range(rounds):
        each, seeds = max(1, games // len(_RULES)), rng.integers(2**31, size=len(_RULES)).tolist()
        with ThreadPoolExecutor(threads) as pool:
            parts = pool.map(lambda rule, seed, each=each: self_play(weights, rule, each, nodes, seed), _RULES, seeds)
        played = [*played, np.concatenate(list(parts), dtype=GAME)][-_ROUNDS_KEPT:]
        losses = fit(weights, np.concatenate(played, dtype=GAME), steps, rng)
        np.savez_compressed(output, allow_pickle=False, **weights)
        print(f"{time.monotonic() - began:4.0f} s: the score's and the policy's losses are {losses.round(4)}")


if __name__ == "__main__":
    typer.run(main)
