# Goes on after the first divisor, so a larger one replaces it.
n = int(input())
rows = n
r = 2
while r * r <= n:
    if n % r == 0:
        rows = r
    r += 1
print(rows, n // rows)
