def fewest_stamps(values: list[int], amount: int) -> int | None:
    pass
