def shortest_change(buses: list[int], trains: list[int]) -> int:
    pass
