def zip_trains(a: Car | None, b: Car | None) -> Car | None:  # noqa: F821
    pass
