def parting_place(first, a, b):
    came_from = {first.number: None}
    waiting = [first]
    while waiting:
        clearing = waiting.pop()
        for after in clearing.left, clearing.right:
            if after is not None:
                came_from[after.number] = clearing.number
                waiting.append(after)
    route = set()
    while a is not None:
        route.add(a)
        a = came_from[a]
    while b not in route:
        b = came_from[b]
    return b
