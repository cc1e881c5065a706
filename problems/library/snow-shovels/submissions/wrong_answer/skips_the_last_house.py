# Subtracts at r instead of r + 1, so each shift misses its last house.
from itertools import accumulate

n, m = map(int, input().split())
change = [0] * (n + 2)
for _ in range(m):
    first, last, shovels = map(int, input().split())
    change[first] += shovels
    change[last] -= shovels
print(*accumulate(change[1 : n + 1]))
