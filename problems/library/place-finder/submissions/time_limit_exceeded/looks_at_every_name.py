# Looks at every name for each count.
class PlaceFinder:
    def __init__(self):
        self.names = set()

    def add(self, name):
        self.names.add(name)

    def remove(self, name):
        self.names.discard(name)

    def count(self, prefix):
        return sum(name.startswith(prefix) for name in self.names)
