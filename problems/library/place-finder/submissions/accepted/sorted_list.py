from bisect import bisect_left


class PlaceFinder:
    def __init__(self):
        self.names = []

    def add(self, name):
        at = bisect_left(self.names, name)
        if self.names[at : at + 1] != [name]:
            self.names.insert(at, name)

    def remove(self, name):
        at = bisect_left(self.names, name)
        if self.names[at : at + 1] == [name]:
            del self.names[at]

    def count(self, prefix):
        # The character ~ comes after every letter.
        return bisect_left(self.names, prefix + "~") - bisect_left(self.names, prefix)
