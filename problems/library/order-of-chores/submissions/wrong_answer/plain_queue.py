# Takes the chore that has been ready longest, so the plan is valid but not the smallest.
from collections import deque


def plan_chores(n, rules):
    followers = [[] for _ in range(n)]
    waits_for = [0] * n
    for before, after in sorted(rules):
        followers[before].append(after)
        waits_for[after] += 1
    ready = deque(chore for chore in range(n) if waits_for[chore] == 0)
    plan = []
    while ready:
        plan.append(ready.popleft())
        for follower in followers[plan[-1]]:
            waits_for[follower] -= 1
            if waits_for[follower] == 0:
                ready.append(follower)
    return plan if len(plan) == n else None
