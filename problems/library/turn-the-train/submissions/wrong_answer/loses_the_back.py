# Reverses the part, but never couples it to the cars behind it.
def turn(front, first, last):
    spare = before = Car(0, front)
    for _ in range(first - 1):
        before = before.next
    turned, car = None, before.next
    for _ in range(last - first + 1):
        behind = car.next
        car.next = turned
        turned, car = car, behind
    before.next = turned
    return spare.next
