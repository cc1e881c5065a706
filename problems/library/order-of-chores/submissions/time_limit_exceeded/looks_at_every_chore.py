# Loops over all the chores at every step, to find the smallest one that is ready.
def plan_chores(n, rules):
    followers = [[] for _ in range(n)]
    waits_for = [0] * n
    for before, after in rules:
        followers[before].append(after)
        waits_for[after] += 1
    plan = []
    for _ in range(n):
        ready = [chore for chore in range(n) if waits_for[chore] == 0]
        if not ready:
            return None
        plan.append(ready[0])
        waits_for[ready[0]] = -1
        for follower in followers[ready[0]]:
            waits_for[follower] -= 1
    return plan
