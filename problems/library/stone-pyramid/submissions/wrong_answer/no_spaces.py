# Starts every row at the left edge.
n = int(input())
for row in range(1, n + 1):
    print("[]" * row)
