import sys

numbers = map(int, sys.stdin.read().split())
n, m = next(numbers), next(numbers)
paths = [(next(numbers), next(numbers)) for _ in range(m)]

# Bit g of reachable[u] is set if a path from u leads to a camp with the Grundy number g.
reachable = [0] * (n + 1)


def lowest_free_bit(bits):
    return (bits + 1) & ~bits


# In this order, all the paths out of a camp come before any path into it.
for u, v in sorted(paths, reverse=True):
    reachable[u] |= lowest_free_bit(reachable[v])

for _ in range(next(numbers)):
    total = 0
    for _ in range(next(numbers)):
        total ^= lowest_free_bit(reachable[next(numbers)]).bit_length() - 1
    print("second" if total == 0 else "first")
