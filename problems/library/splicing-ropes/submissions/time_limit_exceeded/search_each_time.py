# Searches the whole list for the shortest rope, twice for each splice.
def splicing_cost(lengths):
    cost = 0
    while len(lengths) > 1:
        rope = 0
        for _ in range(2):
            rope += lengths.pop(lengths.index(min(lengths)))
        cost += rope
        lengths.append(rope)
    return cost
