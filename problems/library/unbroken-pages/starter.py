def longest_passage(pages: list[int]) -> int:
    pass
