# Cuts off the corner above and to the left of the patch twice, and never adds it back.
from itertools import accumulate

h, w, q = map(int, input().split())
sums = [[0] * (w + 1)]
for _ in range(h):
    along_row = accumulate(map(int, input().split()), initial=0)
    sums.append([sums[-1][j] + berries for j, berries in enumerate(along_row)])
for _ in range(q):
    top, left, bottom, right = map(int, input().split())
    print(sums[bottom][right] - sums[top - 1][right] - sums[bottom][left - 1])
