"""Turns moments into a contest's own time, which stands still during its pauses, and back."""

from collections.abc import Sequence
from datetime import timedelta

# A pause is stored as one of this length, with the end put off by as much, and resuming cuts it
# short. So whatever compares a moment with the end needs to know nothing of pauses.
MAX_PAUSE = timedelta(days=30)
MAX_PAUSES = 100

# When each began and ended, in order, in seconds since the start.
Pauses = Sequence[tuple[float, float]]


def without(pauses: Pauses, real_s: float) -> float:
    return real_s - sum(min(real_s, end) - begin for begin, end in pauses if begin < real_s)


def including(pauses: Pauses, contest_s: float) -> float:
    for begin, end in pauses:
        if begin <= contest_s:
            contest_s += end - begin
    return contest_s
