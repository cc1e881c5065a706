from bisect import bisect_left, bisect_right
from math import isqrt

walks = [tuple(map(int, input().split())) for _ in range(int(input()))]
top = max(last for _, last in walks)

left_over = {2, *range(3, top + 1, 2)}
for odd in range(3, isqrt(top) + 1, 2):
    if odd in left_over:
        left_over.difference_update(range(odd * odd, top + 1, 2 * odd))
primes = sorted(left_over)

for first, last in walks:
    print(bisect_right(primes, last) - bisect_left(primes, first))
