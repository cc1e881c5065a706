# Gives up only if no chore can be first, so it misses a ring that comes later.
from heapq import heappop, heappush


def plan_chores(n, rules):
    followers = [[] for _ in range(n)]
    waits_for = [0] * n
    for before, after in rules:
        followers[before].append(after)
        waits_for[after] += 1
    ready = [chore for chore in range(n) if waits_for[chore] == 0]
    plan = []
    while ready:
        plan.append(heappop(ready))
        for follower in followers[plan[-1]]:
            waits_for[follower] -= 1
            if waits_for[follower] == 0:
                heappush(ready, follower)
    return plan or None
