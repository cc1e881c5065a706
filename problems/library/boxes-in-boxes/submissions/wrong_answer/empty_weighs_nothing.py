# Has a base case that gives an empty box no weight.
def weigh(box):
    if not box:
        return 0
    return 10 + sum(weigh(thing) if isinstance(thing, list) else thing for thing in box)
