# Decides on one crate after another. Its short cuts still leave billions of loads to try.
def safe_loads(index, room, rest):
    if room < 0:
        return 0
    if rest <= room:
        return 2 ** (n - index)
    crate = crates[index]
    rest -= crate
    return safe_loads(index + 1, room, rest) + safe_loads(index + 1, room - crate, rest)


n, limit = map(int, input().split())
crates = sorted(map(int, input().split()), reverse=True)
print(safe_loads(0, limit, sum(crates)))
