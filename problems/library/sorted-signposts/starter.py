def is_in_order(first: Post | None) -> bool:
    pass
