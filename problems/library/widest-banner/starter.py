def largest_banner(heights: list[int]) -> int:
    pass
