from math import prod

n, last_minute = map(int, input().split())
highest = {}  # For each prime, its highest power that divides some period.
for period in map(int, input().split()):
    factor = 2
    while period > 1:
        if factor * factor > period:
            factor = period  # What is left is a prime.
        power = 1
        while period % factor == 0:
            period //= factor
            power *= factor
        highest[factor] = max(highest.get(factor, 1), power)
        factor += 1
together = prod(highest.values())
print(together if together <= last_minute else -1)
