# Tries the next train station up the valley, but not the one just before the bus station.
from bisect import bisect_left


def shortest_change(buses, trains):
    last = len(trains) - 1
    return min(abs(trains[min(bisect_left(trains, place), last)] - place) for place in buses)
