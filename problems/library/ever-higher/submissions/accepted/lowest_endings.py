from bisect import bisect_left

input()
lowest = []  # lowest[k] is the lowest height at which a plan of k + 1 nights can end.
for height in map(int, input().split()):
    k = bisect_left(lowest, height)
    if k == len(lowest):
        lowest.append(height)
    else:
        lowest[k] = height
print(len(lowest))
