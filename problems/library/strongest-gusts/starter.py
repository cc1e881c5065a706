def screen_values(speeds: list[int], k: int) -> list[int]:
    pass
