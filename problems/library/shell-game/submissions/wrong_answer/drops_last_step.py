# Reads one step too few.
n = int(input())
steps = [tuple(map(int, input().split())) for _ in range(n - 1)]

best = 0
for start in (1, 2, 3):
    pebble = start
    score = 0
    for a, b, guess in steps:
        if pebble == a:
            pebble = b
        elif pebble == b:
            pebble = a
        if pebble == guess:
            score += 1
    best = max(best, score)
print(best)
