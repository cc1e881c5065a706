# Keeps the total in a global variable, so a second call starts from the old total.
total = 0


def weigh(box):
    global total
    total += 10
    for thing in box:
        if isinstance(thing, list):
            weigh(thing)
        else:
            total += thing
    return total
