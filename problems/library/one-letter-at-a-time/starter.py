def fewest_changes(start: str, goal: str, words: list[str]) -> int | None:
    pass
