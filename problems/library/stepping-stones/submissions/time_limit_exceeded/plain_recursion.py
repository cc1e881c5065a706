# Follows every way separately, so it works out the same places again and again.
import sys

sys.setrecursionlimit(200_000)
n = int(input())
places = "o" + input() + "o"


def ways(place):
    if place < 0 or places[place] == ".":
        return 0
    if place == 0:
        return 1
    return (ways(place - 1) + ways(place - 2)) % 1_000_000_007


print(ways(n + 1))
