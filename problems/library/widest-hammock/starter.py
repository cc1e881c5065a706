def best_hammock(posts: list[int]) -> int:
    pass
