# Takes the car from `b` first when two cars weigh the same.
def zip_trains(a, b):
    spare = end = Car("spare", 0)
    while a and b:
        if a.weight < b.weight:
            end.next, a = a, a.next
        else:
            end.next, b = b, b.next
        end = end.next
    end.next = a or b
    return spare.next
