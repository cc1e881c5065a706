# Lets a day with the same temperature end the wait.
def waits_for_warmth(log):
    waits = [None] * len(log)
    waiting = []
    for today, temperature in enumerate(log):
        while waiting and log[waiting[-1]] <= temperature:
            day = waiting.pop()
            waits[day] = today - day
        waiting.append(today)
    return waits
