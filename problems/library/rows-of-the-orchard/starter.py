def row_totals(top: Plot | None) -> list[int]:
    pass
