# Takes a count above zero to mean that the name is there, though it may only begin another.
from collections import defaultdict


class PlaceFinder:
    def __init__(self):
        self.counts = defaultdict(int)

    def add(self, name):
        if self.counts[name] == 0:
            for size in range(len(name) + 1):
                self.counts[name[:size]] += 1

    def remove(self, name):
        if self.counts[name] > 0:
            for size in range(len(name) + 1):
                self.counts[name[:size]] -= 1

    def count(self, prefix):
        return self.counts[prefix]
