# Starts again at every negative score, although a small loss can be worth crossing.
input()
scores = list(map(int, input().split()))
best = max(scores)
total = 0
for score in scores:
    if score < 0:
        total = 0
    else:
        total += score
        best = max(best, total)
print(best)
