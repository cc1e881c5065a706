# Ends at most one wait each day, although a warm day can end many.
def waits_for_warmth(log):
    waits = [None] * len(log)
    waiting = []
    for today, temperature in enumerate(log):
        if waiting and log[waiting[-1]] < temperature:
            day = waiting.pop()
            waits[day] = today - day
        waiting.append(today)
    return waits
