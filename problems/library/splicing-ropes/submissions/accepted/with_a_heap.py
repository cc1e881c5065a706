from heapq import heapify, heappop, heappush


def splicing_cost(lengths):
    heapify(lengths)
    cost = 0
    while len(lengths) > 1:
        rope = heappop(lengths) + heappop(lengths)
        cost += rope
        heappush(lengths, rope)
    return cost
