n = int(input())
heights = list(map(int, input().split()))
best = 0  # The list position of the best camp so far.
for i in range(1, n):
    if heights[i] > heights[best]:
        best = i
print(heights[best], best + 1)
