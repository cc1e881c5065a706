# Reads on from every day until it finds a warmer one.
def waits_for_warmth(log):
    waits = [None] * len(log)
    for day in range(len(log)):
        for later in range(day + 1, len(log)):
            if log[later] > log[day]:
                waits[day] = later - day
                break
    return waits
