def plan_chores(n: int, rules: list[tuple[int, int]]) -> list[int] | None:
    pass
