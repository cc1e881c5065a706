# Puts each new rope at the back of the queue, though longer ones may be ahead of it.
from collections import deque


def splicing_cost(lengths):
    ropes = deque(sorted(lengths))
    cost = 0
    while len(ropes) > 1:
        ropes.append(ropes.popleft() + ropes.popleft())
        cost += ropes[-1]
    return cost
