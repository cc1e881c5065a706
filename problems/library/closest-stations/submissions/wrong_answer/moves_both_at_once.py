# Compares only stations that have the same index.
def shortest_change(buses, trains):
    return min(abs(bus - train) for bus, train in zip(buses, trains, strict=False))
