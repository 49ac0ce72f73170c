"""The long soak test. Two workers need `TABLETAP_POSTGRES`. Linux only."""

import asyncio
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from bot.games import warming
from bot.games.registry import GAMES
from tests.databases import new_postgres
from tests.soak.run import soak


def main(workers: int = 1, players: int = 400, presses: int = 100_000, kills: int = 100, seed: int = 0) -> None:
    warming.compile_engines(GAMES)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        url = stack.enter_context(new_postgres()) if workers > 1 else f"sqlite:///{folder}/tabletap.db"
        size = {"workers": workers, "players": players, "presses": presses, "kills": kills}
        report = asyncio.run(soak(url, folder, seed=seed, **size))
    for name, count in sorted(report.figures.items()):
        print(f"{count:8} {name}")
    print("MB after the last kill:", *(f"{each:.0f}" for each in report.megabytes))
    print(f"The stand-ins' longest stall: {report.longest_stall:.2f} s")
    print(f"{len(report.faults)} faults", *report.faults[:50], sep="\n")
    raise typer.Exit(bool(report.faults))


if __name__ == "__main__":
    typer.run(main)
