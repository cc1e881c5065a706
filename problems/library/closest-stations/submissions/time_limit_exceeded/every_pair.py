# Tries every bus station with every train station.
def shortest_change(buses, trains):
    return min(abs(bus - train) for bus in buses for train in trains)
