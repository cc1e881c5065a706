def stack_of(front):
    cars = []
    while front is not None:
        cars.append(front)
        front = front.next
    return cars


def zip_trains(a, b):
    from_a, from_b = stack_of(a), stack_of(b)
    front = None
    while from_a or from_b:
        if not from_b or (from_a and from_a[-1].weight > from_b[-1].weight):
            car = from_a.pop()
        else:
            car = from_b.pop()
        car.next = front
        front = car
    return front
