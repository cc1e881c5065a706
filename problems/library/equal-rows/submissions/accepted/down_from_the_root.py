n = int(input())
rows = n
for r in range(int(n**0.5), 1, -1):  # n**0.5 is the square root of n.
    if n % r == 0:
        rows = r  # A smaller divisor may still replace this one.
print(rows, n // rows)
