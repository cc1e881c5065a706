input()
scores = list(map(int, input().split()))
best = scores[0]
prefix = 0
lowest = 0  # The lowest prefix sum before the current section.
for score in scores:
    prefix += score
    best = max(best, prefix - lowest)
    lowest = min(lowest, prefix)
print(best)
