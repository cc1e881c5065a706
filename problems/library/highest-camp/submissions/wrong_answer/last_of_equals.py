# Compares with >=, so a later camp of the same height takes over.
n = int(input())
heights = list(map(int, input().split()))
best = 0
for i in range(1, n):
    if heights[i] >= heights[best]:
        best = i
print(heights[best], best + 1)
