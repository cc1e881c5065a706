def row_totals(top: Plot | None) -> list[int]:  # noqa: F821
    pass
