class Length:
    def __init__(self, km: int, m: int) -> None:
        pass

    def __add__(self, other: "Length") -> "Length":
        pass

    def __eq__(self, other: "Length") -> bool:
        pass

    def __lt__(self, other: "Length") -> bool:
        pass

    def __str__(self) -> str:
        pass
