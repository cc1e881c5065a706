class Shelf:
    def __init__(self, room: int) -> None:
        pass

    def put(self, book: int, page: int) -> int | None:
        pass

    def look(self, book: int) -> int | None:
        pass
