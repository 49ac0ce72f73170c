"""The folders that compiled engines are kept in, and the checksums that show whether their files are still whole."""

import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from bot.errors import StartError

_GAMES = Path(__file__).parent
_SEAL = "checksum"


def folder(game: str) -> Path:
    """The folder for a game's engine, which is made if need be. Raises `StartError` if it cannot be written to."""
    try:
        root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("tabletap", appauthor=False))
        path = root.expanduser().resolve() / f"{game}-{_source_digest(game)}"
        path.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except (OSError, RuntimeError) as error:  # The latter is for an account that has no home folder.
        raise _unusable(error) from None
    return path


@contextmanager
def entry(game: str, name: str) -> Iterator[Path]:
    """Lock the folder for one compiled function. It holds just what the last holder left there, or else is empty.

    Numba trusts its files: a short one makes it raise, and a wrong byte in machine code can crash the process.
    """
    path = folder(game) / name
    try:
        with FileLock(path.with_name(f"{name}.lock")):
            if path.exists() and not is_sealed(path):
                shutil.rmtree(path)
            path.mkdir(exist_ok=True)
            yield path
            seal(path)
    except OSError as error:
        raise _unusable(error) from None


def seal(path: Path) -> None:
    """Record a checksum of the compiled code under `path`."""
    try:
        (path / _SEAL).write_bytes(_checksum(path))
    except OSError as error:
        raise _unusable(error) from None


def is_sealed(path: Path) -> bool:
    """Whether the compiled code under `path` is as it was at the last `seal`."""
    try:
        return (path / _SEAL).read_bytes() == _checksum(path)
    except OSError:
        return False


def _checksum(path: Path) -> bytes:
    checksum = hashlib.sha256()
    for file in sorted(path.rglob("*.nb[ci]")):
        checksum.update(file.name.encode() + file.read_bytes())
    return checksum.hexdigest().encode()


@cache
def _source_digest(game: str) -> str:
    """Changes with any of the engine's source: Numba misses edits to functions imported from another file."""
    compiled = (file for file in (_GAMES / game).glob("*.py") if b"bot.games.native" in file.read_bytes())
    sources = sorted([_GAMES / "native.py", _GAMES / "kernels.py", _GAMES / game / "rules.py", *compiled])
    stamps = [(str(source), source.stat().st_mtime_ns, source.stat().st_size) for source in sources]
    return hashlib.sha256(repr((stamps, sys.version, version("numba"))).encode()).hexdigest()[:16]


def _unusable(error: Exception) -> StartError:
    return StartError(f"Cannot keep the compiled engines: {error}. Set NUMBA_CACHE_DIR to a writable folder.")
