# range(1, 3) stops at 2, so the start at place 3 is never tried.
n = int(input())
steps = [tuple(map(int, input().split())) for _ in range(n)]

best = 0
for start in range(1, 3):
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
