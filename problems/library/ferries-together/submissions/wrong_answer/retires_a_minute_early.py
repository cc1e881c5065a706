# Does not allow the bell to ring in minute c itself.
from math import lcm

n, last_minute = map(int, input().split())
together = lcm(*map(int, input().split()))
print(together if together < last_minute else -1)
