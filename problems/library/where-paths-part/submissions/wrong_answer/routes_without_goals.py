# Leaves the goal out of its own route, so a goal is never the answer unless it comes first.
def route(clearing, goal):
    if clearing is None:
        return None
    if clearing.number == goal:
        return []
    for after in clearing.left, clearing.right:
        rest = route(after, goal)
        if rest is not None:
            return [clearing.number, *rest]
    return None


def parting_place(first, a, b):
    to_b = route(first, b)
    shared = [number for number in route(first, a) if number in to_b]
    return shared[-1] if shared else first.number
