def measure_line(start: Stop | None) -> tuple[int, int]:  # noqa: F821
    pass
