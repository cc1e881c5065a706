from collections import defaultdict


class PlaceFinder:
    def __init__(self):
        self.names = set()
        self.counts = defaultdict(int)

    def change_counts(self, name, change):
        for size in range(len(name) + 1):
            self.counts[name[:size]] += change

    def add(self, name):
        if name not in self.names:
            self.names.add(name)
            self.change_counts(name, 1)

    def remove(self, name):
        if name in self.names:
            self.names.remove(name)
            self.change_counts(name, -1)

    def count(self, prefix):
        return self.counts[prefix]
