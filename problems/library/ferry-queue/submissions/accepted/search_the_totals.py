from bisect import bisect_right
from itertools import accumulate

n, limit = map(int, input().split())
# totals[i] is the weight of the first i hikers.
totals = [0, *accumulate(map(int, input().split()))]
trips = 0
crossed = 0
while crossed < n:
    crossed = bisect_right(totals, totals[crossed] + limit) - 1
    trips += 1
print(trips)
