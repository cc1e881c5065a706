"""Readies the warm interpreter's memory, so that each fork has fewer pages to copy."""

from __future__ import annotations

import os
import sys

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
