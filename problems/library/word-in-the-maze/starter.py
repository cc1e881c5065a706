def count_routes(maze: list[str], word: str) -> int:
    pass
