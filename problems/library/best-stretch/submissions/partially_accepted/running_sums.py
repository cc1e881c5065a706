# Keeps a running sum from each start: quadratic time, enough for subtasks 1 and 2.
def best_from(scores, first):
    best = scores[first]
    total = 0
    for score in scores[first:]:
        total += score
        if total > best:
            best = total
    return best


n = int(input())
scores = list(map(int, input().split()))
print(max(best_from(scores, first) for first in range(n)))
