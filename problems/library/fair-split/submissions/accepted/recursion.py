def best(i, first, second):
    """The least difference, when the items before index i are already packed."""
    if i == n:
        return abs(first - second)
    into_first = best(i + 1, first + weights[i], second)
    into_second = best(i + 1, first, second + weights[i])
    return min(into_first, into_second)


n = int(input())
weights = list(map(int, input().split()))
print(best(0, 0, 0))
