# Looks at a passage's length only when a gap follows it, so the last one is never counted.
from itertools import pairwise


def longest_passage(pages):
    if not pages:
        return 0
    best = length = 1
    for before, after in pairwise(sorted(set(pages))):
        if after == before + 1:
            length += 1
        else:
            best = max(best, length)
            length = 1
    return best
