# Uses bisect_left, and so misses the loads that weigh exactly the limit.
from bisect import bisect_left


def subset_weights(crates):
    totals = [0]
    for crate in crates:
        totals += [total + crate for total in totals]
    return sorted(totals)


n, limit = map(int, input().split())
crates = list(map(int, input().split()))
first, second = subset_weights(crates[: n // 2]), subset_weights(crates[n // 2 :])
print(sum(bisect_left(second, limit - total) for total in first))
