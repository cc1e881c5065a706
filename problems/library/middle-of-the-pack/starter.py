def middle_times(times: list[int]) -> list[float]:
    pass
