from collections import OrderedDict


class Shelf:
    def __init__(self, room):
        self.room = room
        self.pages = OrderedDict()  # The book that has gone unused for longest comes first.

    def put(self, book, page):
        self.pages[book] = page
        self.pages.move_to_end(book)
        return self.pages.popitem(last=False)[0] if len(self.pages) > self.room else None

    def look(self, book):
        if book in self.pages:
            self.pages.move_to_end(book)
        return self.pages.get(book)
