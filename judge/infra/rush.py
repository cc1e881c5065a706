"""Lets the web processes of `serve` borrow cores from its workers while submissions queue up.

Lowering the workers' priority would do that too, but any other busy program could then hold a
solution up until it ran out of wall time.
"""

import mmap
import time
from collections.abc import Iterator
from contextlib import contextmanager

CROWD = 3
# Long enough to bridge the gaps in a rush.
LINGER_S = 0.6
# However long a rush lasts, a worker that has paused for so long then works for so long.
MAX_PAUSE_S, MIN_WORK_S = 10, 10


class Crowding:
    def __init__(self) -> None:
        self.unanswered = 0
        # When the rush ends, in memory that all forks of this process share.
        self.until = memoryview(mmap.mmap(-1, 8)).cast("d")

    @contextmanager
    def answering(self, *, is_write: bool) -> Iterator[None]:
        """Counts a request while it is being answered.

        Call it only from the event loop. Only a write starts a rush, since verdicts themselves
        bring crowds of readers.
        """
        self.unanswered += 1
        if is_write and self.unanswered >= CROWD:
            self.until[0] = time.monotonic() + LINGER_S
        try:
            yield
        finally:
            self.unanswered -= 1

    def left_s(self) -> float:
        return max(0, self.until[0] - time.monotonic())


crowding = Crowding()
