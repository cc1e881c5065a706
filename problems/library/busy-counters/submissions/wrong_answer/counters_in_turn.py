# Sends the customers to the counters in turn, not to the one that is free first.
def finish_times(k, arrivals, durations):
    free_at = [0] * k
    finishes = []
    for i, arrival in enumerate(arrivals):
        free_at[i % k] = max(arrival, free_at[i % k]) + durations[i]
        finishes.append(free_at[i % k])
    return finishes
