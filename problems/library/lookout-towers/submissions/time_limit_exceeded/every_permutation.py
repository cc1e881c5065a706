# Tries all 10! ways to give each row a column, and checks the diagonals only at the end.
from itertools import permutations


def count_plans(moor):
    n = len(moor)
    total = 0
    for columns in permutations(range(n)):
        towers = list(enumerate(columns))
        if len({r + c for r, c in towers}) == len({r - c for r, c in towers}) == n:
            total += all(moor[r][c] == "." for r, c in towers)
    return total
