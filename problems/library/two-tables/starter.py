def seat_guests(n: int, quarrels: list[tuple[int, int]]) -> str | None:
    pass
