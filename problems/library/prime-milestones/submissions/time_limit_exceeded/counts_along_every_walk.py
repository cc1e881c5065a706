# Sieves once, but then counts along each walk, which is enough only for subtasks 1 and 2.
from math import isqrt

walks = [tuple(map(int, input().split())) for _ in range(int(input()))]
top = max(last for _, last in walks)
is_prime = [0, 0] + [1] * (top - 1)
for p in range(2, isqrt(top) + 1):
    if is_prime[p]:
        for multiple in range(p * p, top + 1, p):
            is_prime[multiple] = 0
for first, last in walks:
    print(sum(is_prime[first : last + 1]))
