from collections import deque


class Shelf:
    def __init__(self, room):
        self.room = room
        self.books = {}  # For each book: its page, and the moment of its last use.
        self.diary = deque()  # Every use, oldest first.
        self.now = 0

    def put(self, book, page):
        self.now += 1
        self.books[book] = page, self.now
        self.diary.append((book, self.now))
        while len(self.books) > self.room:
            oldest, moment = self.diary.popleft()
            if self.books[oldest][1] == moment:  # Otherwise it has been used since.
                del self.books[oldest]
                return oldest
        return None

    def look(self, book):
        if book not in self.books:
            return None
        page = self.books[book][0]
        self.put(book, page)
        return page
