# Works out a camp's Grundy number again each time that it is needed.
import sys

sys.setrecursionlimit(100_000)


def grundy(camp):
    seen = set()
    for lower in below[camp]:
        seen.add(grundy(lower))
    number = 0
    while number in seen:
        number += 1
    return number


n, m = map(int, input().split())
below = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v = map(int, input().split())
    below[u].append(v)
for _ in range(int(input())):
    input()
    total = 0
    for camp in map(int, input().split()):
        total ^= grundy(camp)
    print("first" if total else "second")
