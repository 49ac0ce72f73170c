"""Compiling engines into the cache. The bot runs this as a process of its own, so that it holds up no tap."""

import os
import sys
from collections.abc import Iterable

from bot.games import cache
from bot.games.registry import GAMES


def is_compiled(name: str) -> bool:
    """Whether the cache holds the whole of a game's engine, undamaged."""
    return not GAMES[name].compiled or cache.is_sealed(cache.folder(name))


def compile_engines(names: Iterable[str]) -> None:
    """Load these games' engines, and compile whatever is missing from the cache or damaged there.

    Raises `StartError` if the cache cannot be written to.
    """
    for name in names:
        if GAMES[name].compiled:
            GAMES[name].engine.warm_up()
            if GAMES[name].has_tactics:
                GAMES[name].tactics.warm_up()
            cache.seal(cache.folder(name))


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)
    compile_engines(sys.argv[1:])
