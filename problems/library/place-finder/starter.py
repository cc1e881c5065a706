class PlaceFinder:
    def __init__(self) -> None:
        pass

    def add(self, name: str) -> None:
        pass

    def remove(self, name: str) -> None:
        pass

    def count(self, prefix: str) -> int:
        pass
