# Works out each count exactly, with thousands of digits, before taking the remainder.
from math import comb


def routes(east, north):
    return comb(east + north, east) if east >= 0 and north >= 0 else 0


q, x, y = map(int, input().split())
for _ in range(q):
    a, b, c, d = map(int, input().split())
    print((routes(c - a, d - b) - routes(x - a, y - b) * routes(c - x, d - y)) % 1_000_000_007)
