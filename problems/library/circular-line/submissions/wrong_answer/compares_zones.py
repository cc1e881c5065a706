# Takes a zone that comes again for a stop that comes again.
def measure_line(start):
    stops_before = {}
    stop = start
    while stop is not None and stop.zone not in stops_before:
        stops_before[stop.zone] = len(stops_before)
        stop = stop.next
    tail = len(stops_before) if stop is None else stops_before[stop.zone]
    return tail, len(stops_before) - tail
