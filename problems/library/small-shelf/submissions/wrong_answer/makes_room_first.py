# Removes a book whenever the shelf is full, even if only a bookmark moves.
from collections import OrderedDict


class Shelf:
    def __init__(self, room):
        self.room = room
        self.pages = OrderedDict()

    def put(self, book, page):
        removed = self.pages.popitem(last=False)[0] if len(self.pages) == self.room else None
        self.pages[book] = page
        self.pages.move_to_end(book)
        return removed

    def look(self, book):
        if book in self.pages:
            self.pages.move_to_end(book)
        return self.pages.get(book)
