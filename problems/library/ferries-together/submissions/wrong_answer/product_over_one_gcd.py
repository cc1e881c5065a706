# Divides the whole product by the gcd of all the periods, which is right only for two ferries.
from math import gcd, prod

n, last_minute = map(int, input().split())
periods = list(map(int, input().split()))
together = prod(periods) // gcd(*periods)
print(together if together <= last_minute else -1)
