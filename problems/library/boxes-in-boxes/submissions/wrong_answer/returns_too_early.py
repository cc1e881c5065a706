# Returns at the first inner box, and leaves out the things after it.
def weigh(box):
    total = 10
    for thing in box:
        if isinstance(thing, list):
            return total + weigh(thing)
        total += thing
    return total
