# Tries every order of the items, although the order within a pack does not matter.
from itertools import permutations

n = int(input())
weights = list(map(int, input().split()))
best = total = sum(weights)
for order in permutations(weights):
    first = 0
    for weight in order:
        first += weight
        best = min(best, abs(total - 2 * first))
print(best)
