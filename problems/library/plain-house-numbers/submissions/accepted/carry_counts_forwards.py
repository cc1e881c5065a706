from collections import defaultdict


def plain_up_to(limit, k):
    # A state is the last digit (None before the number starts), the remainder of the digit sum,
    # and whether all digits so far are those of the limit.
    ways = {(None, 0, True): 1}
    for top in map(int, str(limit)):
        after = defaultdict(int)
        for (last, remainder, at_limit), count in ways.items():
            for digit in range(top + 1 if at_limit else 10):
                if digit != last:
                    new_last = None if last is None and digit == 0 else digit
                    after[new_last, (remainder + digit) % k, at_limit and digit == top] += count
        ways = after
    return sum(
        count for (last, remainder, _), count in ways.items() if last is not None and remainder == 0
    )


q, k = map(int, input().split())
for _ in range(q):
    first, last = map(int, input().split())
    print(plain_up_to(last, k) - plain_up_to(first - 1, k))
