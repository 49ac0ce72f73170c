"""The long soak test; see docs/soak.md. Two workers need `TABLETAP_POSTGRES`. Linux only."""

import resource
import shutil
import subprocess
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

import typer
import uvloop

from tests.databases import new_postgres
from tests.soak.report import Report
from tests.soak.run import Soak


def main(
    workers: int = 1, players: int = 480, presses: int = 100_000, kills: int = 100, outages: int = 10, seed: int = 0
) -> None:
    folder, passed, began = Path(mkdtemp(prefix="soak-")), False, time.monotonic()
    with ExitStack() as stack:
        url = stack.enter_context(new_postgres()) if workers > 1 else f"sqlite:///{folder}/tabletap.db"
        soak = Soak(url, folder, workers=workers, players=players, seed=seed, say=partial(print, flush=True))
        try:
            passed = not uvloop.run(soak.run(presses=presses, kills=kills, outages=outages)).faults
        finally:
            show(soak.report, time.monotonic() - began)
            if passed:
                shutil.rmtree(folder)
            else:
                keep(url, folder, soak.report)
    raise typer.Exit(not passed)


def show(report: Report, seconds: float) -> None:
    for name, count in sorted(report.figures.items()):
        print(f"{count:8} {name}")
    for own in zip(*report.megabytes, strict=True):
        print("A worker's MB after the last kill:", *(f"{each:.0f}" for each in own))
    print(report.memory)
    used = resource.getrusage(resource.RUSAGE_SELF)
    print(f"{seconds:.0f} s in all, with the audit.")
    print(f"The test's own process took {time.process_time():.0f} s of CPU and {used.ru_maxrss >> 10} MB.")
    print(f"Its longest stall: {report.longest_stall:.2f} s")
    print(f"{len(report.faults)} faults", *report.faults[:20], sep="\n")


def keep(url: str, folder: Path, report: Report) -> None:
    (folder / "faults").write_text("".join(f"{fault}\n" for fault in report.faults))
    if url.startswith("postgres") and (program := shutil.which("pg_dump")):
        subprocess.run([program, f"--file={folder}/tabletap.sql", url], check=False)
    print(f"The database, the log and the faults are kept in {folder}")


if __name__ == "__main__":
    typer.run(main)
