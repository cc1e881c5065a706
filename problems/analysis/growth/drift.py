"""Takes the machine's changes of speed out of repeated timings.

A shared core can run at half its speed for seconds on end. Taking the fastest run of each input
would then favour those that were timed in a good spell, and bend the curve.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from statistics import median
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
# How many runs on either side of a run are used to estimate the machine's speed at the time.
NEIGHBOURS = 2
REFINEMENTS = 8
MIN_MS = 0.01


def steady_times(runs: Sequence[tuple[Key, float]]) -> dict[Key, float]:
    """Each input's time at the machine's usual speed, from runs in the order they were made."""
    keys = [key for key, _ in runs]
    logs = [math.log(max(MIN_MS, ms)) for _, ms in runs]
    typical = medians(keys, logs)
    for _ in range(REFINEMENTS):
        delays = [log - typical[key] for key, log in zip(keys, logs, strict=True)]
        corrected = []
        for at, log in enumerate(logs):
            near = range(max(0, at - NEIGHBOURS), min(len(runs), at + NEIGHBOURS + 1))
            corrected.append(log - median([delays[i] for i in near if keys[i] != keys[at]] or [0]))
        # Half steps, or two inputs would trade their errors back and forth.
        typical = {key: (typical[key] + log) / 2 for key, log in medians(keys, corrected).items()}
    return {key: math.exp(log) for key, log in typical.items()}


def medians(keys: list[Key], values: list[float]) -> dict[Key, float]:
    grouped = defaultdict(list)
    for key, value in zip(keys, values, strict=True):
        grouped[key].append(value)
    return {key: median(group) for key, group in grouped.items()}
