def finish_times(k: int, arrivals: list[int], durations: list[int]) -> list[int]:
    pass
