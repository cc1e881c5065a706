def count_plans(moor: list[str]) -> int:
    pass
