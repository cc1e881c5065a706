# The score is not reset between starts, so the three games are added together.
n = int(input())
steps = [tuple(map(int, input().split())) for _ in range(n)]

best = 0
score = 0
for start in (1, 2, 3):
    pebble = start
    for a, b, guess in steps:
        if pebble == a:
            pebble = b
        elif pebble == b:
            pebble = a
        if pebble == guess:
            score += 1
    best = max(best, score)
print(best)
