def read_notes(notes: list[str]) -> tuple[list[int], int]:
    pass
