# Stops the sieve just before the square root, so the square of a prime can pass for a prime.
from itertools import accumulate

walks = [tuple(map(int, input().split())) for _ in range(int(input()))]
top = max(last for _, last in walks)
is_prime = [0, 0] + [1] * (top - 1)
p = 2
while p * p < top:
    if is_prime[p]:
        for multiple in range(p * p, top + 1, p):
            is_prime[multiple] = 0
    p += 1
primes_up_to = list(accumulate(is_prime))
for first, last in walks:
    print(primes_up_to[last] - primes_up_to[first - 1])
