"""Calls pure functions in helper processes, so that slow text holds up only its own reader.

A call is first given a moment in the quick helper, for which threads queue. One that needs longer
starts again in the slow helper, for which nobody queues: while that is taken, there is no result.
So at most one thread ever waits for long.
"""

import hashlib
import math
import pickle
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from problems.bounded.helper import Helper, Unavailable
from problems.bounded.results import Mark, Results

Result = TypeVar("Result")

IDLE_S = 120


@dataclass(frozen=True)
class Budget:
    """The CPU seconds that a call may take: first in the quick helper, then in the slow one."""

    quick_s: float
    full_s: float
    # Once the calls of one page have taken this much, no more are started.
    page_s: float = math.inf
    # Run before each call, off the clock, to load what the function needs.
    preparation: Callable[[], object] | None = None


class Runner:
    def __init__(self, *, stays: bool) -> None:
        """With `stays`, the quick helper is kept however long it is idle."""
        self.quick, self.slow = Helper(None if stays else IDLE_S), Helper(IDLE_S)
        self.results = Results()

    def call(
        self, budget: Budget, function: Callable[..., Result], *arguments: Any
    ) -> Result | None:
        """Calls the function in a helper.

        Returns None if it fails or takes too long. The function's module must be importable without
        Django.
        """
        return self.each(budget, function, [arguments])[0]

    def each(
        self, budget: Budget, function: Callable[..., Result], calls: Iterable[tuple[Any, ...]]
    ) -> list[Result | None]:
        results: list[Result | None] = []
        spent: list[float] = []
        for arguments in calls:
            call = pickle.dumps((function, arguments))
            key = hashlib.sha256(call).digest()
            entry = self.results.get(key)
            if entry in (None, Mark.SLOW) and sum(spent) < budget.page_s:
                with suppress(Unavailable):
                    entry = self.worked_out(key, call, budget, spent)
            results.append(pickle.loads(entry) if isinstance(entry, bytes) else None)
        return results

    def worked_out(
        self, key: bytes, call: bytes, budget: Budget, spent: list[float]
    ) -> bytes | Mark:
        def attempt(helper: Helper, cpu_s: float) -> bytes | Mark:
            result, spent_s = helper.ask(call, cpu_s, budget.preparation)
            spent.append(spent_s)
            entry = result or (Mark.SLOW if cpu_s < budget.full_s else Mark.HOPELESS)
            self.results.put(key, entry)
            return entry

        # Look in the cache again after taking a lock: its last holder may have had the same text.
        if (entry := self.results.get(key)) is None:
            with self.quick.lock:
                entry = self.results.get(key) or attempt(self.quick, budget.quick_s)
        if entry is Mark.SLOW and self.slow.lock.acquire(blocking=False):
            try:
                if (entry := self.results.get(key) or Mark.SLOW) is Mark.SLOW:
                    entry = attempt(self.slow, budget.full_s)
            finally:
                self.slow.lock.release()
        return entry


for_readers = Runner(stays=True)
# Previews and reports come in bulk, so they get their own runner: they must not delay readers or
# push readers' results out of the cache.
for_staff = Runner(stays=False)
