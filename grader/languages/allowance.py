"""How a language's limits differ from those that a problem states."""

import math
from dataclasses import dataclass, replace

from grader.tasks import Limits


@dataclass(frozen=True)
class Allowance:
    time_factor: float = 1
    extra_time_ms: int = 0
    extra_memory_mib: int = 0

    def applied_to(self, limits: Limits) -> Limits:
        if self.is_none:
            return limits
        time_ms = max(1, round(limits.time_ms * self.time_factor)) + self.extra_time_ms
        return replace(
            limits, time_ms=time_ms, memory_mib=limits.memory_mib + self.extra_memory_mib
        )

    def in_words(self, stated: Limits) -> str:
        """As in "2 s, 512 MiB", or "" if the stated limits hold."""
        own = self.applied_to(stated)
        return "" if self.is_none else f"{own.time_ms / 1000:g} s, {own.memory_mib} MiB"

    def stated_ms(self, cpu_ms: int) -> int:
        """The least limit that a problem can state, if this time is to fit."""
        return max(0, math.ceil((cpu_ms - self.extra_time_ms) / self.time_factor))

    @property
    def is_none(self) -> bool:
        return self.time_factor == 1 and not (self.extra_time_ms or self.extra_memory_mib)
