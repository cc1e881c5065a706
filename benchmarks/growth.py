"""How often the growth of a solution is read correctly.

.venv/bin/python -m benchmarks.growth [--busy]
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from benchmarks.growth_cases import MEMORY_CASES, TIME_CASES, Known
from benchmarks.report import Figure, print_figures
from grader.sandbox.detect import detect_host
from grader.slot import Slot
from problems.analysis.budget import Budget
from problems.analysis.growth.measure import measure_growth
from problems.analysis.growth.results import Growth, Shape
from problems.packages.finder import open_bundled

BUDGET_S = 12


@dataclass(frozen=True)
class Trial:
    known: Known
    growth: Growth
    took_s: float

    @property
    def is_right(self) -> bool:
        read = (self.growth.variable, self.growth.solution.shape)
        return read == (self.known.variable, self.known.shape)

    @property
    def is_confidently_wrong(self) -> bool:
        declined = (Shape.UNDECIDED, Shape.TOO_SMALL)
        # "Faster than n³" is true of an exponential, though it falls short.
        is_vague = (self.growth.solution.shape, self.known.shape) == (
            Shape.STEEP,
            Shape.EXPONENTIAL,
        )
        return not (self.is_right or is_vague or self.growth.solution.shape in declined)


def attempt(slot: Slot, known: Known) -> Trial:
    with tempfile.TemporaryDirectory() as folder:
        definition, started = open_bundled(known.slug, Path(folder)), time.perf_counter()
        parts = (
            definition,
            slot,
            Path(folder),
            known.program,
            known.resource,
            Budget(BUDGET_S, slot),
        )
        trial = Trial(known, measure_growth(*parts)[0], time.perf_counter() - started)
    if not trial.is_right:
        print(f"{known.slug}/{known.name} is {known.shape}: {trial.growth.sentence}", flush=True)
    return trial


def misread(name: str, trials: list[Trial], at_most: float | None) -> Figure:
    count = sum(not trial.is_right for trial in trials)
    return Figure(name, count / len(trials), at_most, f"{count} of {len(trials)}")


@contextmanager
def rivals() -> Iterator[None]:
    """With --busy, keeps every core busy. Each loop ends with this process at the latest."""
    spin = f"import os\nwhile os.getppid() == {os.getpid()}: sum(range(100_000))"
    count = len(os.sched_getaffinity(0)) * ("--busy" in sys.argv)
    loops = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(count)]
    try:
        yield
    finally:
        for each in loops:
            each.kill()
            each.wait()


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as cache, Slot(detect_host(), Path(cache)) as slot, rivals():
        timed = [attempt(slot, known) for known in TIME_CASES]
        weighed = [attempt(slot, known) for known in MEMORY_CASES]
    yield misread("time: share misread or undecided", timed, 0.1)
    for shape in dict.fromkeys(known.shape for known in TIME_CASES):
        yield misread(f"  {shape}", [each for each in timed if each.known.shape is shape], 0.1)
    yield misread("memory: share misread or undecided", weighed, None)
    trials = timed + weighed
    yield Figure("confidently wrong", sum(each.is_confidently_wrong for each in trials), 0)
    seconds = [each.took_s for each in trials]
    yield Figure("median seconds", median(seconds), None, f"slowest {max(seconds):.1f}")


if __name__ == "__main__":
    sys.exit(print_figures(figures()))
