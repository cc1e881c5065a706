# The comma in print adds one more space to every row.
n = int(input())
for row in range(1, n + 1):
    print(" " * (n - row), "[]" * row)
