# Keeps the lowest endings, but finds the entry by a scan instead of a binary search.
input()
lowest = []
for height in map(int, input().split()):
    k = 0
    while k < len(lowest) and lowest[k] < height:
        k += 1
    if k == len(lowest):
        lowest.append(height)
    else:
        lowest[k] = height
print(len(lowest))
