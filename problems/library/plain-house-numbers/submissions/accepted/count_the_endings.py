from functools import cache


@cache
def endings(length, previous, remainder):
    """The ways to finish a plain number with `length` more digits after the digit `previous`."""
    if length == 0:
        return int(remainder == 0)
    return sum(
        endings(length - 1, digit, (remainder + digit) % k)
        for digit in range(10)
        if digit != previous
    )


def plain_below(limit):
    digits = list(map(int, str(limit)))
    # Pretending that a 0 comes before the first digit rules out a zero in front.
    count = sum(endings(length, 0, 0) for length in range(1, len(digits)))
    previous = total = 0
    for place, digit in enumerate(digits, start=1):
        for smaller in range(digit):
            if smaller != previous:
                count += endings(len(digits) - place, smaller, (total + smaller) % k)
        if digit == previous:
            break
        previous = digit
        total += digit
    return count


q, k = map(int, input().split())
for _ in range(q):
    first, last = map(int, input().split())
    print(plain_below(last + 1) - plain_below(first))
