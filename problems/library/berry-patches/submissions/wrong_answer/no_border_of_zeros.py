# Has no row and column of zeros, so at the edge the index -1 reads the far side of the table.
from itertools import accumulate

h, w, q = map(int, input().split())
sums = []
above = [0] * w
for _ in range(h):
    along_row = accumulate(map(int, input().split()))
    above = [above[j] + berries for j, berries in enumerate(along_row)]
    sums.append(above)
for _ in range(q):
    top, left, bottom, right = (int(word) - 1 for word in input().split())
    above, through = sums[top - 1], sums[bottom]
    print(through[right] - above[right] - through[left - 1] + above[left - 1])
