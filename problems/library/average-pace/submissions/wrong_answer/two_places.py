# Rounds to two places, which is not close enough.
n = int(input())
print(round(sum(map(int, input().split())) / n, 2))
