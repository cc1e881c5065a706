# Keeps each half's weights in a set, so subsets that weigh the same count only once.
from bisect import bisect_right


def subset_weights(crates):
    totals = {0}
    for crate in crates:
        totals |= {total + crate for total in totals}
    return sorted(totals)


n, limit = map(int, input().split())
crates = list(map(int, input().split()))
first, second = subset_weights(crates[: n // 2]), subset_weights(crates[n // 2 :])
print(sum(bisect_right(second, limit - total) for total in first))
