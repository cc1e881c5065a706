def is_steady(top: Bead | None) -> bool:
    pass
