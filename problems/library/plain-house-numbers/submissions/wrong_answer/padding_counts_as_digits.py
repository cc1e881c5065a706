# Pads short numbers with zeros, and then takes those zeros for equal neighbours.
from functools import cache


def plain_up_to(limit):
    digits = list(map(int, str(limit)))

    @cache
    def count(place, previous, remainder, at_limit):
        if place == len(digits):
            return int(remainder == 0)
        top = digits[place] if at_limit else 9
        return sum(
            count(place + 1, digit, (remainder + digit) % k, at_limit and digit == top)
            for digit in range(top + 1)
            if digit != previous
        )

    return count(0, None, 0, True)


q, k = map(int, input().split())
for _ in range(q):
    first, last = map(int, input().split())
    print(plain_up_to(last) - plain_up_to(first - 1))
