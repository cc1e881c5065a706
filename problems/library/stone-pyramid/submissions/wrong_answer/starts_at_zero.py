# Counts rows from 0, so the top row is empty and the bottom row is missing.
n = int(input())
for row in range(n):
    print(" " * (n - row) + "[]" * row)
