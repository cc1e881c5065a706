# Walks from the front of the train to find the place of each car of `b`.
def zip_trains(a, b):
    spare = Car("spare", 0, a)
    while b:
        car, b = b, b.next
        ahead = spare
        while ahead.next and ahead.next.weight <= car.weight:
            ahead = ahead.next
        car.next = ahead.next
        ahead.next = car
    return spare.next
