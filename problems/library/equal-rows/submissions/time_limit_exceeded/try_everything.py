# Tries every number up to n, which is far too slow for a large prime.
n = int(input())
rows = 2
while n % rows != 0:
    rows += 1
print(rows, n // rows)
