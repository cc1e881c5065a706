"""The time that an explanation may take. It is CPU time, so a busy host gets no worse answers."""

from collections.abc import Iterator
from contextlib import contextmanager

from grader.slot import Slot
from problems.definition import OnProgress

# Whatever the CPU time, it ends after this many times as long, as a program may sleep.
WALL_FACTOR = 4


class Budget:
    def __init__(
        self, seconds: float, slot: Slot, on_progress: OnProgress = lambda *_: None
    ) -> None:
        self.seconds, self.slot, self.on_progress = seconds, slot, on_progress
        self.started = self.clocks()

    def clocks(self) -> tuple[float, float]:
        cpu_s, wall_s = (self.slot.steps or self.slot).clocks()
        return cpu_s, wall_s / WALL_FACTOR

    def since(self, earlier: tuple[float, float]) -> tuple[float, float]:
        cpu_s, wall_s = self.clocks()
        return cpu_s - earlier[0], wall_s - earlier[1]

    @property
    def left_s(self) -> float:
        return max(0, self.seconds - max(self.since(self.started)))

    def allows(self, doing: str, reserve_s: float = 0) -> bool:
        """Reports progress, and says whether more than `reserve_s` is left."""
        spent_s = self.seconds - self.left_s
        self.on_progress(doing, round(spent_s * 1000), round(self.seconds * 1000))
        return self.left_s > reserve_s

    @contextmanager
    def paused(self) -> Iterator[None]:
        spent = self.since(self.started)
        yield
        self.started = self.since(spent)
