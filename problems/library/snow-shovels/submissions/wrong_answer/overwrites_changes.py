# Stores each change with =, and so loses another shift's change at the same house.
from itertools import accumulate

n, m = map(int, input().split())
change = [0] * (n + 2)
for _ in range(m):
    first, last, shovels = map(int, input().split())
    change[first] = shovels
    change[last + 1] = -shovels
print(*accumulate(change[1 : n + 1]))
