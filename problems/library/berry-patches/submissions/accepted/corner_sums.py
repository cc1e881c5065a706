from itertools import accumulate

h, w, q = map(int, input().split())
sums = [[0] * (w + 1)]  # sums[i][j] covers the first i rows and the first j columns.
for _ in range(h):
    along_row = accumulate(map(int, input().split()), initial=0)
    sums.append([sums[-1][j] + berries for j, berries in enumerate(along_row)])

for _ in range(q):
    top, left, bottom, right = map(int, input().split())
    above, through = sums[top - 1], sums[bottom]
    print(through[right] - above[right] - through[left - 1] + above[left - 1])
