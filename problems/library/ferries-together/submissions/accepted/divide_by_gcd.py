from math import gcd

n, last_minute = map(int, input().split())
together = 1  # The ferries so far all leave at the multiples of this.
for period in map(int, input().split()):
    together = together // gcd(together, period) * period
print(together if together <= last_minute else -1)
