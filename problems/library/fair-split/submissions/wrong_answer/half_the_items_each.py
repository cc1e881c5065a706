# Only tries splits that give each hiker half of the items.
from itertools import combinations

n = int(input())
weights = list(map(int, input().split()))
total = sum(weights)
print(min(abs(total - 2 * sum(pack)) for pack in combinations(weights, n // 2)))
