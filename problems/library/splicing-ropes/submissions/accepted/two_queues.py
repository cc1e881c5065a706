from collections import deque


def splicing_cost(lengths):
    plain, spliced = deque(sorted(lengths)), deque()

    def take_shortest():
        if not spliced or (plain and plain[0] <= spliced[0]):
            return plain.popleft()
        return spliced.popleft()

    cost = 0
    for _ in range(len(lengths) - 1):
        rope = take_shortest() + take_shortest()
        spliced.append(rope)
        cost += rope
    return cost
