"""The time that an explanation may take."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from problems.definition import OnProgress


class Budget:
    def __init__(self, seconds: float, on_progress: OnProgress = lambda *_: None) -> None:
        self.seconds = seconds
        self.on_progress = on_progress
        self.deadline = time.monotonic() + seconds

    @property
    def left_s(self) -> float:
        return max(0, self.deadline - time.monotonic())

    def allows(self, doing: str, reserve_s: float = 0) -> bool:
        """Reports progress, and says whether more than `reserve_s` is left.

        Call it between runs. A worker may do more urgent jobs during the call, which costs no
        budget.
        """
        spent_s = self.seconds - self.left_s
        with self.paused():
            self.on_progress(doing, round(spent_s * 1000), round(self.seconds * 1000))
        return self.left_s > reserve_s

    @contextmanager
    def paused(self) -> Iterator[None]:
        paused_at = time.monotonic()
        yield
        self.deadline += time.monotonic() - paused_at
