"""Other people's data, which stays out of the project. See docs/testing.md."""

import os
import sys
from pathlib import Path


def lines(name: str) -> list[str]:
    file = Path(os.environ.get("TABLETAP_DATA", "")) / name
    if not file.is_file():
        sys.exit(f"Set TABLETAP_DATA to a folder that holds {name}.")
    return [line for line in file.read_text().splitlines() if line.strip()]
