def measure_line(start: Stop | None) -> tuple[int, int]:
    pass
