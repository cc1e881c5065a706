# Never counts the starting height, so it misses the walks that begin with the first section.
from collections import Counter


def count_walks(gains, k):
    seen = Counter()
    height = walks = 0
    for gain in gains:
        height += gain
        walks += seen[height - k]
        seen[height] += 1
    return walks
