def rain_held(heights: list[int]) -> int:
    pass
