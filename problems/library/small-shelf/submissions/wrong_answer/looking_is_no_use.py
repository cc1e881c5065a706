# Does not count a look as a use, so it removes a book that was just looked at.
from collections import OrderedDict


class Shelf:
    def __init__(self, room):
        self.room = room
        self.pages = OrderedDict()

    def put(self, book, page):
        self.pages[book] = page
        self.pages.move_to_end(book)
        return self.pages.popitem(last=False)[0] if len(self.pages) > self.room else None

    def look(self, book):
        return self.pages.get(book)
