def shortest_errand(shops: list[int], wanted: list[int]) -> int:
    pass
