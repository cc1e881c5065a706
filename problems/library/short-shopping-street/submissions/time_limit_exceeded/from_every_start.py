# Goes shopping afresh from every start.
from collections import Counter


def shortest_errand(shops, wanted):
    counts = Counter(wanted)
    lengths = []
    for first in range(len(shops)):
        needed, missing = dict(counts), len(wanted)
        for last in range(first, len(shops)):
            if needed.get(shops[last], 0) > 0:
                needed[shops[last]] -= 1
                missing -= 1
            if missing == 0:
                lengths.append(last - first + 1)
                break
    return min(lengths, default=-1)
