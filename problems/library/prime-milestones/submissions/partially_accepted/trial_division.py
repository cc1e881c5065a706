# Tests every number of every walk by division, which is enough for subtask 1.
from math import isqrt


def is_prime(number):
    return number > 1 and all(number % factor for factor in range(2, isqrt(number) + 1))


for _ in range(int(input())):
    first, last = map(int, input().split())
    print(sum(is_prime(number) for number in range(first, last + 1)))
