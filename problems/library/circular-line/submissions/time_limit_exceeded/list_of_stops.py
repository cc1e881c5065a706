# Looks for each stop in a list of all the stops before it.
def measure_line(start):
    seen = []
    stop = start
    while stop is not None and stop not in seen:
        seen.append(stop)
        stop = stop.next
    tail = len(seen) if stop is None else seen.index(stop)
    return tail, len(seen) - tail
