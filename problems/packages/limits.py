"""The most that a package, or an author, may ask for."""

import math
from collections.abc import Callable

MAX_TIME_LIMIT_S = 300
# For a checker or a generator.
MAX_TOOL_TIME_S = 1800
MAX_MEMORY_MIB = 32 << 10
MAX_OUTPUT_MIB = 1 << 10
MAX_TESTS = 2000
MAX_PACKAGES = 1000
MAX_SCORE = 1e9
# For a package that states none.
USUAL_TIME_LIMIT_S, USUAL_MEMORY_MIB = 2, 256
# How an assumption about the time limit begins.
TIME_LIMIT_IS = "the time limit is"


def milliseconds(seconds: float) -> int:
    return max(1, round(seconds * 1000))


def stated_or_usual(
    seconds: float | None, memory_mib: float | None, assume: Callable[[str], None]
) -> tuple[int, int]:
    """The time limit in milliseconds, and the memory limit in MiB."""
    if not seconds:
        assume(f"{TIME_LIMIT_IS} {USUAL_TIME_LIMIT_S} s, as none is stated")
    if not memory_mib:
        assume(f"the memory limit is {USUAL_MEMORY_MIB} MiB, as none is stated")
    return milliseconds(seconds or USUAL_TIME_LIMIT_S), math.ceil(memory_mib or USUAL_MEMORY_MIB)
