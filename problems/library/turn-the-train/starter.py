def turn(front: Car, first: int, last: int) -> Car:  # noqa: F821
    pass
