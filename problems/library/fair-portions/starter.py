def portions(nuts: int, people: int, keep: int, most: int | None) -> list[int]:
    pass
