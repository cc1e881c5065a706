"""Draws inputs to plan, starts over when a condition fails, and passes on those that are new."""

import hashlib
from collections.abc import Callable
from random import Random

from .api import Describe, Test
from .generator import Drawer
from .picker import Picker, Plan
from .stops import OutOfReach, TooLarge, Unmet

Emit = Callable[[str, Drawer], None]
Bound = tuple[str, str]

ATTEMPTS = 300
# Wasted bytes count as effort, so large attempts relax their plan sooner, and are given up sooner.
BYTES_PER_EFFORT = 200_000
WASTED_BYTES = 24 << 20
WASTED_RETRIES = 100_000
# Even an attempt that draws nothing takes time.
ATTEMPT_WORK = 100


class Batch:
    def __init__(self, describe: Describe, seed: str, count: int, emit: Emit) -> None:
        self.describe = describe
        self.random = Random(seed)
        self.count = count
        self.emit = emit
        self.digests: set[bytes] = set()
        # Every bound that has come up, and whether an input that was kept reaches it.
        self.bounds: dict[Bound, bool] = {}
        self.work = 0

    @property
    def missing(self) -> int:
        return self.count - len(self.digests)

    def draw(self, plan: Plan, room_bytes: int) -> Drawer:
        attempts = retries = wasted_bytes = 0
        while True:
            effort = attempts + wasted_bytes // BYTES_PER_EFFORT
            drawer = Drawer(Picker(self.random, plan, effort), room_bytes)
            try:
                self.describe(Test(drawer))
            except Unmet:
                attempts, retries = attempts + 1, retries + drawer.retries
                wasted_bytes += len(drawer.content)
                is_costly = wasted_bytes > WASTED_BYTES or retries > WASTED_RETRIES
                if attempts == ATTEMPTS or is_costly:
                    raise
                continue
            finally:
                self.work += drawer.work + ATTEMPT_WORK
            for variable, side, _, _ in drawer.bounds.listed():
                self.bounds.setdefault((variable, side), False)
            return drawer

    def try_draw(self, plan: Plan, room_bytes: int) -> Drawer | None:
        try:
            return self.draw(plan, room_bytes)
        except (Unmet, OutOfReach, TooLarge):
            return None

    def keep(self, name: str, drawer: Drawer | None) -> bool:
        if drawer is None or not self.missing:
            return False
        digest = hashlib.sha256(drawer.content).digest()
        if digest in self.digests:
            return False
        self.digests.add(digest)
        self.bounds.update(dict.fromkeys(reached_by(drawer), True))
        self.emit(name, drawer)
        return True


def reached_by(drawer: Drawer) -> list[Bound]:
    return [(variable, side) for variable, side, _, reached in drawer.bounds.listed() if reached]
