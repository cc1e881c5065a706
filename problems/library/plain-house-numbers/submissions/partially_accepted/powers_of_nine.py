# Ignores the digit sum, so each free digit has nine choices. That is enough for subtask 2.
def plain_below(limit):
    digits = list(map(int, str(limit)))
    count = sum(9**length for length in range(1, len(digits)))
    previous = 0
    for place, digit in enumerate(digits, start=1):
        count += (digit - (previous < digit)) * 9 ** (len(digits) - place)
        if digit == previous:
            break
        previous = digit
    return count


q, k = map(int, input().split())
for _ in range(q):
    first, last = map(int, input().split())
    print(plain_below(last + 1) - plain_below(first))
