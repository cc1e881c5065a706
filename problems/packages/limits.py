"""The most that a package, or an author, may ask for."""

MAX_TIME_LIMIT_S = 300
MAX_MEMORY_MIB = 32 << 10
MAX_OUTPUT_MIB = 1 << 10
MAX_TESTS = 2000
MAX_SCORE = 1e9


def milliseconds(seconds: float) -> int:
    return max(1, round(seconds * 1000))
