"""Where compiled engines are kept."""

import hashlib
import os
import sys
import tempfile
from functools import cache
from importlib.metadata import version
from pathlib import Path

_GAMES = Path(__file__).parent


@cache
def folder(game: str) -> Path:
    """A folder outside the package, which may be read-only.

    Its name changes with any of the engine's source: Numba misses edits to functions imported from another file.
    """
    compiled = (file for file in (_GAMES / game).glob("*.py") if b"bot.games.native" in file.read_bytes())
    sources = sorted([_GAMES / "native.py", _GAMES / game / "rules.py", *compiled])
    stamps = [(str(source), source.stat().st_mtime_ns, source.stat().st_size) for source in sources]
    digest = hashlib.sha256(repr((stamps, sys.version, version("numba"))).encode()).hexdigest()
    return _root() / f"{game}-{digest[:16]}"


@cache
def _root() -> Path:
    """The first that can be written to. A temporary folder is the last resort, and serves this run alone."""
    chosen, usual = os.environ.get("NUMBA_CACHE_DIR"), os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    for candidate in filter(None, (chosen, f"{usual}/tabletap", ".tabletap_cache")):
        try:
            root = Path(candidate).expanduser().resolve()
            root.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=root).close()
        except (OSError, RuntimeError):
            continue
        return root
    os.environ["NUMBA_CACHE_DIR"] = tempfile.mkdtemp(prefix="tabletap-")
    return Path(os.environ["NUMBA_CACHE_DIR"])
