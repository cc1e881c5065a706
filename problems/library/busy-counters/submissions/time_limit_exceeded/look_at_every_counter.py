# Looks at every counter for each customer.
def finish_times(k, arrivals, durations):
    free_at = [0] * k
    finishes = []
    for arrival, duration in zip(arrivals, durations, strict=True):
        counter = free_at.index(min(free_at))
        free_at[counter] = max(arrival, free_at[counter]) + duration
        finishes.append(free_at[counter])
    return finishes
