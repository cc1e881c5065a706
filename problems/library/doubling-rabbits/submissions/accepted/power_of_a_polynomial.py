MOD = 1_000_000_007

k, n = map(int, input().split())
rule = list(map(int, input().split()))
counts = list(map(int, input().split()))


def shorten(terms):
    """Uses the rule to replace each power from x**k up by lower ones."""
    while len(terms) > k:
        highest = terms.pop()
        for back, factor in enumerate(rule, start=1):
            terms[-back] += highest * factor
    return [term % MOD for term in terms]


def power(exponent):
    """The coefficients of x**exponent, lowest first. x**j stands for the count of year j + 1."""
    if exponent == 0:
        return [1]
    if exponent % 2:
        return shorten([0, *power(exponent - 1)])
    half = power(exponent // 2)
    square = [0] * (2 * len(half) - 1)
    for i, a in enumerate(half):
        for j, b in enumerate(half):
            square[i + j] += a * b
    return shorten(square)


print(sum(term * counts[j] for j, term in enumerate(power(n - 1))) % MOD)
