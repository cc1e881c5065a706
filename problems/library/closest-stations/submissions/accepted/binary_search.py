from bisect import bisect_left


def shortest_change(buses, trains):
    gaps = []
    for place in buses:
        after = bisect_left(trains, place)
        if after < len(trains):
            gaps.append(trains[after] - place)
        if after > 0:
            gaps.append(place - trains[after - 1])
    return min(gaps)
