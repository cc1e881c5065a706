def count_walks(gains: list[int], k: int) -> int:
    pass
