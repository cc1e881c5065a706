# Moves the bottom names to the top.
n, k = map(int, input().split())
names = [input() for _ in range(n)]
cut = k % n
print(" ".join(names[-cut:] + names[:-cut]))
