"""What a soak test has found."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import mean

MEMORY_SAMPLES = 20
MOST_GROWTH = 0.02
"""Memory is level if the mean of the last quarter of the samples is no more above that of the quarter before."""
FEWEST_PRESSES_TO_JUDGE = 20_000
"""In one life. A worker that has taken fewer is not yet warm."""


@dataclass
class Report:
    faults: list = field(default_factory=list)
    figures: Counter = field(default_factory=Counter)
    megabytes: list = field(default_factory=list)
    """Each worker's resident memory, at even steps through the presses that follow the last kill."""
    memory: str = f"Memory is not judged, with fewer than {FEWEST_PRESSES_TO_JUDGE:,} presses after the last kill."
    longest_stall: float = 0
    """In real seconds. Writes that the stand-ins read late bunch up, and look like a flood."""

    @property
    def growth(self):
        """Of the worker whose memory grew most."""
        quarter = len(self.megabytes) // 4
        return max(
            mean(own[-quarter:]) / mean(own[-2 * quarter : -quarter]) - 1 for own in zip(*self.megabytes, strict=True)
        )

    def judge_memory(self, presses):
        """Memory that is not level is a fault."""
        if presses >= FEWEST_PRESSES_TO_JUDGE:
            level = self.growth <= MOST_GROWTH
            self.memory = (
                f"Memory is {'level' if level else 'not level'}: {self.growth:+.1%} from the third quarter to the last,"
                f" where {MOST_GROWTH:.0%} is allowed."
            )
            self.faults += [] if level else [self.memory]
