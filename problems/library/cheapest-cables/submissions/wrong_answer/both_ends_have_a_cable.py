# Skips a cable when both ends have one already, although they may be in different groups.
n, m = map(int, input().split())
cables = [tuple(map(int, input().split())) for _ in range(m)]
wired = set()
total = 0
for a, b, cost in sorted(cables, key=lambda cable: cable[2]):
    if a not in wired or b not in wired:
        wired.update([a, b])
        total += cost
print(total if n == 1 or len(wired) == n else "impossible")
