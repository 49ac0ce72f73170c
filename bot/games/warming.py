"""Compiling engines into the cache. The bot runs this as a process of its own, so that it holds up no tap."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock

from bot.games import cache
from bot.games.registry import GAMES


def is_compiled(name: str) -> bool:
    return _marker(name).exists()


def compile_engines(names: Iterable[str]) -> None:
    for name in names:
        _marker(name).parent.mkdir(exist_ok=True)
        with FileLock(_marker(name).with_name("lock")):
            GAMES[name].engine.warm_up()
            _marker(name).touch()


def _marker(name: str) -> Path:
    return cache.folder(name) / "compiled"


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)
    compile_engines(sys.argv[1:])
