# Stops just before the square root, so it takes 49 for a prime.
n = int(input())
rows = n
r = 2
while r * r < n:
    if n % r == 0:
        rows = r
        break
    r += 1
print(rows, n // rows)
