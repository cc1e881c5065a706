# Tries every order of the moves, although only their counts matter.
def most(a: int, b: int, c: int) -> int:
    best = 0
    if a >= 1 and b >= 2:
        best = max(best, 3 + most(a - 1, b - 2, c))
    if b >= 1 and c >= 2:
        best = max(best, 3 + most(a, b - 1, c - 2))
    return best


for _ in range(int(input())):
    print(most(*map(int, input().split())))
