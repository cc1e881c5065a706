def closed_stretches(notices: list[list[int]]) -> list[list[int]]:
    pass
