def beds_needed(bookings: list[list[int]]) -> int:
    pass
