# Uses bisect_right, which allows two nights at the same height.
from bisect import bisect_right

input()
lowest = []
for height in map(int, input().split()):
    k = bisect_right(lowest, height)
    if k == len(lowest):
        lowest.append(height)
    else:
        lowest[k] = height
print(len(lowest))
