def parting_place(first: Clearing, a: int, b: int) -> int:
    pass
