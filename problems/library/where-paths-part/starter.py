def parting_place(first: Clearing, a: int, b: int) -> int:  # noqa: F821
    pass
