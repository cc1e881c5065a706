def turn(front, first, last):
    cars = []
    while front is not None:
        cars.append(front)
        front = front.next
    cars[first - 1 : last] = reversed(cars[first - 1 : last])
    for car, behind in zip(cars, [*cars[1:], None], strict=True):
        car.next = behind
    return cars[0]
