# Tries only divisors below 10, so it takes 143 for a prime.
n = int(input())
rows = n
for r in range(2, 10):
    if n % r == 0:
        rows = r
        break
print(rows, n // rows)
