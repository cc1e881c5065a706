from math import inf


def shortest_change(buses, trains):
    best = inf
    bus = train = 0
    while bus < len(buses) and train < len(trains):
        best = min(best, abs(buses[bus] - trains[train]))
        if buses[bus] < trains[train]:
            bus += 1
        else:
            train += 1
    return best
