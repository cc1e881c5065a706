def splicing_cost(lengths: list[int]) -> int:
    pass
