# Divides with /, and a float loses the last digits of a large answer.
from math import gcd

n, last_minute = map(int, input().split())
together = 1
for period in map(int, input().split()):
    together = int(together * period / gcd(together, period))
    if together > last_minute:
        together = -1
        break
print(together)
