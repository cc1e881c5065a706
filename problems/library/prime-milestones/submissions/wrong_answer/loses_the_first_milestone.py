# Subtracts the count up to l instead of up to l - 1, and so loses a prime at the start.
from itertools import accumulate
from math import isqrt

walks = [tuple(map(int, input().split())) for _ in range(int(input()))]
top = max(last for _, last in walks)
is_prime = [0, 0] + [1] * (top - 1)
for p in range(2, isqrt(top) + 1):
    if is_prime[p]:
        for multiple in range(p * p, top + 1, p):
            is_prime[multiple] = 0
primes_up_to = list(accumulate(is_prime))
for first, last in walks:
    print(primes_up_to[last] - primes_up_to[first])
