"""Work for helper processes, which import it by name."""

import os

# Pygments' C++ lexer needs minutes for this.
SLOW_SOURCE = "a" + "\n" * 31_000 + ";"


def spin_until_exists(gate, log):
    with log.open("a") as file:
        file.write("started\n")
    while not gate.exists():
        sum(range(10_000))
    return "opened"


def native_loop():
    """It never returns to the interpreter, so no signal handler runs."""
    return sum(range(10**15))


def crash(*arguments):
    os.abort()


def take(size):
    return bytes(size)
