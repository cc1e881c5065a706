SIZES = [10**power for power in range(7)]


class GaugeLog:
    def __init__(self):
        self.latest = {}  # The last level in each block of 1, 10, 100, ... moments.

    def record(self, name, time, level):
        for size in SIZES:
            self.latest[name, size, time // size] = level

    def level_at(self, name, time):
        block = time + 1  # The blocks before this one are still to be looked at.
        for size in SIZES:
            while block % 10:
                block -= 1
                if (name, size, block) in self.latest:
                    return self.latest[name, size, block]
            block //= 10
        return None
