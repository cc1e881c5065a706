def is_steady(top: Bead | None) -> bool:  # noqa: F821
    pass
