# Scores each guess before the swap instead of after it.
n = int(input())
steps = [tuple(map(int, input().split())) for _ in range(n)]

scores = []
for start in (1, 2, 3):
    cells = [0, 0, 0, 0]  # Cell 0 is unused, so a place's number is its index.
    cells[start] = 1
    score = 0
    for a, b, guess in steps:
        score += cells[guess]
        cells[a], cells[b] = cells[b], cells[a]
    scores.append(score)
print(max(scores))
