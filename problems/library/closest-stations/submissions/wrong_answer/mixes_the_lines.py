# Takes the closest two of all stations, although they may be on the same line.
from itertools import pairwise


def shortest_change(buses, trains):
    return min(after - before for before, after in pairwise(sorted(buses + trains)))
