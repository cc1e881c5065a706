# Tries every set of items that fits.
n, capacity = map(int, input().split())
items = [tuple(map(int, input().split())) for _ in range(n)]


def best(i, room):
    if i == n:
        return 0
    weight, value = items[i]
    if weight > room:
        return best(i + 1, room)
    return max(best(i + 1, room), value + best(i + 1, room - weight))


print(best(0, capacity))
