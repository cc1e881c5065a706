def calculate(line: str) -> int | None:
    pass
