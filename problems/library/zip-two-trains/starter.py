def zip_trains(a: Car | None, b: Car | None) -> Car | None:
    pass
