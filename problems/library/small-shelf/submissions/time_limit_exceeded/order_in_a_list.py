# Keeps the order in a list, which it must search at every use.
class Shelf:
    def __init__(self, room):
        self.room = room
        self.pages = {}
        self.order = []

    def put(self, book, page):
        if book in self.pages:
            self.order.remove(book)
        self.order.append(book)
        self.pages[book] = page
        if len(self.order) <= self.room:
            return None
        del self.pages[self.order[0]]
        return self.order.pop(0)

    def look(self, book):
        if book in self.pages:
            self.put(book, self.pages[book])
        return self.pages.get(book)
