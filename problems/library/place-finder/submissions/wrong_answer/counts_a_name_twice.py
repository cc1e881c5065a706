# Raises the counts again when a name is added that is there already.
from collections import defaultdict


class PlaceFinder:
    def __init__(self):
        self.names = set()
        self.counts = defaultdict(int)

    def add(self, name):
        self.names.add(name)
        for size in range(len(name) + 1):
            self.counts[name[:size]] += 1

    def remove(self, name):
        if name in self.names:
            self.names.remove(name)
            for size in range(len(name) + 1):
                self.counts[name[:size]] -= 1

    def count(self, prefix):
        return self.counts[prefix]
