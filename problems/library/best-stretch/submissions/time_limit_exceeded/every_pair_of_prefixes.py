# Searches all earlier prefix sums again for each end, instead of remembering the lowest.
from itertools import accumulate

n = int(input())
prefix = [0, *accumulate(map(int, input().split()))]
print(max(prefix[end] - min(prefix[:end]) for end in range(1, n + 1)))
