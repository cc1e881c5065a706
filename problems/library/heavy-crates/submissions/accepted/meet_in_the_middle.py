from bisect import bisect_right


def subset_weights(crates):
    totals = [0]
    for crate in crates:
        totals += [total + crate for total in totals]
    return sorted(totals)


n, limit = map(int, input().split())
crates = list(map(int, input().split()))
half = n // 2
first, second = subset_weights(crates[:half]), subset_weights(crates[half:])
print(sum(bisect_right(second, limit - total) for total in first))
