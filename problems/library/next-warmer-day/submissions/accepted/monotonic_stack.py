def waits_for_warmth(log):
    waits = [None] * len(log)
    waiting = []  # Days with no warmer day yet. The coldest is on top.
    for today, temperature in enumerate(log):
        while waiting and log[waiting[-1]] < temperature:
            day = waiting.pop()
            waits[day] = today - day
        waiting.append(today)
    return waits
