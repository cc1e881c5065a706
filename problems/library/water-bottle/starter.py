class Bottle:
    def __init__(self, capacity: int) -> None:
        pass

    def level(self) -> int:
        pass

    def fill(self, amount: int) -> int:
        pass

    def drink(self, amount: int) -> int:
        pass

    def pour_into(self, other: "Bottle") -> None:
        pass
