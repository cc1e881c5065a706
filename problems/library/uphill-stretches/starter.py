def climbs(heights: list[int]) -> list[int]:
    pass
