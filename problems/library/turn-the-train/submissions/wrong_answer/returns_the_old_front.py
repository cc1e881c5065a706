# Returns the old front car, which is no longer at the front if the part starts there.
def turn(front, first, last):
    before = Car(0, front)
    for _ in range(first - 1):
        before = before.next
    rear = before.next
    for _ in range(last - first):
        moved = rear.next
        rear.next = moved.next
        moved.next = before.next
        before.next = moved
    return front
