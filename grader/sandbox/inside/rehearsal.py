"""Readies the memory of the warm interpreter and its forks, so that a run has few page faults."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import gc
import marshal
import os
import resource
import sys

from . import fast_exit, kernel

SCRIPT = """
import sys
def main(count, *rest, scale=1.5):
    words = [each.strip() for each in input().split()]
    numbers = sorted(map(int, sys.stdin.readline().split()), key=lambda n: -n, reverse=True)
    for index, number in enumerate(range(count)):
        if index > 0 and number not in {1: 2}:
            print(f"{sum(numbers)}", " ".join(words), *rest, end="\\n")
    sys.stdin.read()
main(int(input()))
sys.stdout.flush()
"""


def rehearse() -> None:
    """Runs a small script. Python sets up caches and names on first use, which forks then share."""
    reader, writer = os.pipe()
    os.write(writer, b"2\na b\n1 2\n")
    os.close(writer)
    streams = sys.stdin, sys.stdout
    with open(reader) as sys.stdin, open(os.devnull, "w") as sys.stdout:
        exec(SCRIPT, {})
    sys.stdin, sys.stdout = streams


def touch_pages() -> None:
    """Has a waiting fork take the page faults of a run's start and end. It changes nothing."""
    marshal.loads(marshal.dumps(("", [1], (1.5,))))
    _signal.pthread_sigmask(_signal.SIG_BLOCK, ())
    resource.getrlimit(resource.RLIMIT_STACK)
    exec("str(sum(map(int, '1 2'.split())))", {})
    sys.getallocatedblocks()
    fast_exit.all_inert(gc.get_objects())
    sys.stdout.flush()
    kernel.libc.fflush(None)
