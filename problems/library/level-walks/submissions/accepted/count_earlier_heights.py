from collections import Counter
from itertools import accumulate


def count_walks(gains, k):
    seen = Counter()  # How often each height has come up so far.
    walks = 0
    for height in accumulate(gains, initial=0):
        walks += seen[height - k]
        seen[height] += 1
    return walks
