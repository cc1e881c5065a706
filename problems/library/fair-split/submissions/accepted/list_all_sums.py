n = int(input())
weights = list(map(int, input().split()))
sums = [0]  # Every weight that the first pack can have.
for weight in weights:
    sums += [old + weight for old in sums]
total = sum(weights)
print(min(abs(total - 2 * first) for first in sums))
