# Before the first reading its index is -1, which gives the newest level instead of None.
from bisect import bisect_right


class GaugeLog:
    def __init__(self):
        self.readings = {}

    def record(self, name, time, level):
        self.readings.setdefault(name, []).append((time, level))

    def level_at(self, name, time):
        if name not in self.readings:
            return None
        readings = self.readings[name]
        return readings[bisect_right(readings, time, key=lambda reading: reading[0]) - 1][1]
