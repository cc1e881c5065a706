class Car:
    def __init__(self, load, next=None):
        self.load, self.next = load, next


def train(loads):
    """The front car of a train with these loads."""
    front = None
    for load in reversed(loads):
        front = Car(load, front)
    return front


def loads(front):
    """The loads of a train, from front to back."""
    found, seen = [], set()
    while front is not None:
        if id(front) in seen:
            raise ValueError("the cars are coupled in a circle")
        seen.add(id(front))
        found.append(front.load)
        front = front.next
    return found
