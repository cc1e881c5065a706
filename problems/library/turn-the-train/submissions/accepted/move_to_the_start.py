def turn(front, first, last):
    spare = before = Car(0, front)  # noqa: F821
    for _ in range(first - 1):
        before = before.next
    rear = before.next  # This car ends up at the rear of the part.
    for _ in range(last - first):
        moved = rear.next
        rear.next = moved.next
        moved.next = before.next
        before.next = moved
    return spare.next
