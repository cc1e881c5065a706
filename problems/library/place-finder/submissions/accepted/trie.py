class Node:
    def __init__(self):
        self.children = {}
        self.is_name = False
        self.total = 0  # The names that end here or further down.


class PlaceFinder:
    def __init__(self):
        self.root = Node()

    def find(self, prefix):
        node = self.root
        for letter in prefix:
            if letter not in node.children:
                return None
            node = node.children[letter]
        return node

    def mark(self, name, is_name):
        last = self.find(name)
        if is_name == (last is not None and last.is_name):
            return
        change = 1 if is_name else -1
        node = self.root
        node.total += change
        for letter in name:
            if letter not in node.children:
                node.children[letter] = Node()
            node = node.children[letter]
            node.total += change
        node.is_name = is_name

    def add(self, name):
        self.mark(name, True)

    def remove(self, name):
        self.mark(name, False)

    def count(self, prefix):
        node = self.find(prefix)
        return node.total if node else 0
