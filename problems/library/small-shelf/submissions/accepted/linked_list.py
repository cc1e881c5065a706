class Node:
    def __init__(self, book, page):
        self.book, self.page = book, page
        self.older = self.newer = self

    def unlink(self):
        self.older.newer = self.newer
        self.newer.older = self.older


class Shelf:
    def __init__(self, room):
        self.room = room
        self.nodes = {}
        self.anchor = Node(None, None)  # Closes the ring, between the newest book and the oldest.

    def use(self, node):
        node.unlink()
        node.older, node.newer = self.anchor.older, self.anchor
        node.older.newer = node.newer.older = node

    def put(self, book, page):
        if book not in self.nodes:
            self.nodes[book] = Node(book, page)
        self.nodes[book].page = page
        self.use(self.nodes[book])
        if len(self.nodes) <= self.room:
            return None
        oldest = self.anchor.newer
        oldest.unlink()
        del self.nodes[oldest.book]
        return oldest.book

    def look(self, book):
        if book not in self.nodes:
            return None
        self.use(self.nodes[book])
        return self.nodes[book].page
