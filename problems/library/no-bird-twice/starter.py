def longest_show(birds: list[int]) -> int:
    pass
