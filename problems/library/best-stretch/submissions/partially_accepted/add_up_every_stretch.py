# Adds up each stretch from scratch: cubic time, enough for subtask 1.
n = int(input())
scores = list(map(int, input().split()))
best = scores[0]
for first in range(n):
    for last in range(first, n):
        best = max(best, sum(scores[first : last + 1]))
print(best)
