def weigh(box):
    total = 10
    for thing in box:
        if isinstance(thing, list):
            total += weigh(thing)
        else:
            total += thing
    return total
