def waits_for_warmth(log):
    waits = [None] * len(log)
    for day in reversed(range(len(log) - 1)):
        later = day + 1
        while log[later] <= log[day] and waits[later] is not None:
            later += waits[later]
        if log[later] > log[day]:
            waits[day] = later - day
    return waits
