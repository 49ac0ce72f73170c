"""Fuzz one parser with Atheris, guided by coverage: `python -m benchmarks.fuzz TARGET`. See docs/testing.md."""

import os
import signal
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from hashlib import sha1
from pathlib import Path
from random import Random
from typing import Annotated

import atheris
import typer

LIMIT_SECONDS = 1.0
"""Of CPU for one input, though recording the coverage slows it down."""
HANG_SECONDS = 10
SOURCE = Path(__file__).parent.parent
_OUR_CODE = tuple(str(SOURCE / each) for each in ("bot", "tests", "benchmarks"))
_LIBFUZZER = ("-len_control=0", "-mutate_depth=3", "-entropic_scale_per_exec_time=1")
"""Long inputs from the start, few changes to each, and less time for the slow ones."""


class Hang(BaseException):
    """Not an `Exception`, so that the product cannot catch it."""


class Tally:
    """Feeds inputs to a target, counts how they fare, and keeps the slowest and the first of each kind of fault."""

    def __init__(self, feed: Callable[[bytes], bool], folder: Path) -> None:
        self.counts: Counter[str] = Counter()
        self.faults: Counter[str] = Counter()
        self._feed, self._folder, self._slowest = feed, folder, 0.0

    def attempt(self, data: bytes) -> None:
        began = time.process_time()
        signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
        try:
            self.counts["accepted" if self._feed(data) else "refused"] += 1
        except (Exception, Hang) as error:
            frames = traceback.extract_tb(error.__traceback__)
            last = [each for each in frames if each.filename.startswith(_OUR_CODE)][-1]
            self._note_fault(f"{type(error).__name__} at {last.filename}:{last.lineno}", data)
            return
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
        if (spent := time.process_time() - began) > LIMIT_SECONDS:
            # A garbage collection falls on whichever input is running, and will not again.
            began = time.process_time()
            self._feed(data)
            spent = time.process_time() - began
        if spent > self._slowest:
            self._slowest = spent
            (self._folder / "slowest").write_bytes(data)
        if spent > LIMIT_SECONDS:
            self._note_fault(f"more than {LIMIT_SECONDS} s", data)

    def _note_fault(self, kind: str, data: bytes) -> None:
        if kind not in self.faults:
            file = self._folder / f"fault-{sha1(data).hexdigest()[:8]}"
            file.write_bytes(data)
            print(f"FAULT: {kind}, by {file}: {data[:300]!r}", flush=True)
            if sys.exception():
                traceback.print_exc(limit=-6)
        self.faults[kind] += 1

    def __str__(self) -> str:
        return (
            f"{self.counts.total():,} inputs, {self.counts['refused']:,} refused, "
            f"the slowest {self._slowest * 1000:.0f} ms, {self.faults.total()} faults of {len(self.faults)} kinds"
        )


def _compiled_modules() -> list[str]:
    """Numba cannot compile a function that records its coverage."""
    files = (each for each in (SOURCE / "bot" / "games").rglob("*.py") if "bot.games.native" in each.read_text())
    return ["bot.games.native", *(".".join(each.relative_to(SOURCE).with_suffix("").parts) for each in files)]


def _hang(*_signal: object) -> None:
    raise Hang


def main(
    name: Annotated[str, typer.Argument(help="commands, buttons, frames, transcripts, files or protocols.")],
    seconds: Annotated[float, typer.Option(help="Of CPU. With 0, only the inputs in the corpus are run.")] = 600,
    folder: Annotated[Path, typer.Option(help="Keeps each target's corpus and faults.")] = Path(".fuzz"),
    postgres: Annotated[bool, typer.Option(help="Use the server that TABLETAP_POSTGRES names.")] = False,
    seed: int = 1,
) -> None:
    with atheris.instrument_imports(include=["bot", "sgfmill"], exclude=_compiled_modules()):
        from tests.fuzz.bot import running
        from tests.fuzz.target import damaged
        from tests.fuzz.targets import TARGETS

        stack = ExitStack()
        target = stack.enter_context(TARGETS[name](stack.enter_context(running(postgres=postgres))))
    (corpus := folder / name / "corpus").mkdir(parents=True, exist_ok=True)
    for each in target.seeds:
        (corpus / sha1(each).hexdigest()).write_bytes(each)
        with suppress(Exception):
            target.feed(each)  # Whatever is loaded at first use is not to be timed. A fault will be met again.
    tally, began = Tally(target.feed, corpus.parent), time.process_time()
    signal.signal(signal.SIGPROF, _hang)

    def finish() -> None:
        print(f"{name}: {time.process_time() - began:.0f} s of CPU, {tally}", flush=True)
        stack.close()
        os._exit(bool(tally.faults))  # libFuzzer never returns, and takes any other exit for a crash.

    def attempt(data: bytes) -> None:
        tally.attempt(data)
        if time.process_time() - began > seconds:
            finish()

    def mutate(data: bytes, longest: int, chance: int) -> bytes:
        rng = Random(chance)
        changed = damaged(data, target, rng) if rng.random() < 0.7 else atheris.Mutate(data, len(data) + 64)
        return bytes(changed[:longest])

    if not seconds:
        for file in sorted(corpus.iterdir()):
            tally.attempt(file.read_bytes())
        finish()
    options = [*_LIBFUZZER, f"-max_len={target.longest}", f"-seed={seed}", f"-artifact_prefix={corpus.parent}/"]
    atheris.Setup([name, str(corpus), *options], attempt, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    typer.run(main)
