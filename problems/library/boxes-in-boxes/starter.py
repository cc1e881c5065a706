def weigh(box: list) -> int:
    pass
