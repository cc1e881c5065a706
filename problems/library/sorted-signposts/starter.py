def is_in_order(first: Post | None) -> bool:  # noqa: F821
    pass
