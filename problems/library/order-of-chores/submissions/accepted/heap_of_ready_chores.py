from heapq import heappop, heappush


def plan_chores(n, rules):
    followers = {chore: [] for chore in range(n)}
    waits_for = [0] * n
    for before, after in rules:
        followers[before].append(after)
        waits_for[after] += 1

    ready = [chore for chore in range(n) if waits_for[chore] == 0]  # A sorted list is a heap.
    plan = []
    while ready:
        chore = heappop(ready)
        plan.append(chore)
        for follower in followers[chore]:
            waits_for[follower] -= 1
            if waits_for[follower] == 0:
                heappush(ready, follower)
    return plan if len(plan) == n else None
