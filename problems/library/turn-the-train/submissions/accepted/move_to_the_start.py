def turn(front, first, last):
    spare = before = Car(0, front)
    for _ in range(first - 1):
        before = before.next
    rear = before.next  # This car ends up at the rear of the part.
    for _ in range(last - first):
        moved = rear.next
        rear.next = moved.next
        moved.next = before.next
        before.next = moved
    return spare.next
