# Pops from a list that was never made a heap.
from heapq import heappop, heappush


def splicing_cost(lengths):
    cost = 0
    while len(lengths) > 1:
        rope = heappop(lengths) + heappop(lengths)
        cost += rope
        heappush(lengths, rope)
    return cost
