from bisect import bisect_right
from collections import defaultdict


class GaugeLog:
    def __init__(self):
        self.times = defaultdict(list)
        self.levels = defaultdict(list)

    def record(self, name, time, level):
        self.times[name].append(time)
        self.levels[name].append(level)

    def level_at(self, name, time):
        count = bisect_right(self.times[name], time)
        return self.levels[name][count - 1] if count else None
