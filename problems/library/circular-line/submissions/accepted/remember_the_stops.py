def measure_line(start):
    stops_before = {}
    stop = start
    while stop is not None and stop not in stops_before:
        stops_before[stop] = len(stops_before)
        stop = stop.next
    tail = len(stops_before) if stop is None else stops_before[stop]
    return tail, len(stops_before) - tail
