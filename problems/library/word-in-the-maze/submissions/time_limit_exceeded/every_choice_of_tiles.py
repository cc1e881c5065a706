# Picks a tile for every letter first, and only then checks that the tiles are neighbours.
from itertools import pairwise, product


def count_routes(maze, word):
    letter_at = {(r, c): letter for r, row in enumerate(maze) for c, letter in enumerate(row)}
    choices = [[tile for tile in letter_at if letter_at[tile] == letter] for letter in word]
    return sum(
        len(set(route)) == len(word)
        and all(abs(r - s) + abs(c - d) == 1 for (r, c), (s, d) in pairwise(route))
        for route in product(*choices)
    )
