def turn(front: Car, first: int, last: int) -> Car:
    pass
