# Starts from a best sum of 0, which allows an empty stretch.
input()
best = total = 0
for score in map(int, input().split()):
    total = max(0, total + score)
    best = max(best, total)
print(best)
