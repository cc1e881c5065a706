def waits_for_warmth(log: list[int]) -> list[int | None]:
    pass
