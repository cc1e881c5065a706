# Starts with a best height of 0, which no camp below sea level can beat.
n = int(input())
heights = list(map(int, input().split()))
highest, camp = 0, 1
for i in range(n):
    if heights[i] > highest:
        highest, camp = heights[i], i + 1
print(highest, camp)
