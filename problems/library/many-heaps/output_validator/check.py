"""Accepts any move that leaves an XOR of 0, or "none" if there is no such move."""

import re
import sys
from functools import reduce
from operator import xor
from pathlib import Path


def finish(code, message):
    Path(sys.argv[3], "judgemessage.txt").write_text(message + "\n", encoding="utf-8")
    sys.exit(code)


n, *heaps = map(int, Path(sys.argv[1]).read_text().split())
total = reduce(xor, heaps)
words = sys.stdin.buffer.read().split(maxsplit=2)
if words == [b"none"]:
    if total != 0:
        finish(43, "The output is none, but there is a winning move.")
    finish(42, "There is no winning move.")
if len(words) != 2 or not all(re.fullmatch(rb"-?[0-9]{1,18}", word) for word in words):
    finish(43, "The output must be the word none, or two integers: a heap and a count of stones.")
heap, taken = map(int, words)
if not 1 <= heap <= n:
    finish(43, f"There is no heap {heap}. The heaps are numbered from 1 to {n}.")
size = heaps[heap - 1]
if not 1 <= taken <= size:
    finish(43, f"A move takes from 1 to {size} stones from heap {heap}, not {taken}.")
if total ^ size ^ (size - taken) != 0:
    finish(43, f"After you take {taken} from heap {heap}, the other hiker can win.")
finish(42, "The move wins.")
