class Car:
    def __init__(self, name, weight, next=None):
        self.name, self.weight, self.next = name, weight, next


def train(letter, weights):
    """The front car of a train with these weights. For "A", the names are A1, A2 and so on."""
    front = None
    for place in range(len(weights), 0, -1):
        front = Car(f"{letter}{place}", weights[place - 1], front)
    return front


def names(front):
    """The names of a train's cars, from front to back."""
    found, seen = [], set()
    while front is not None:
        if id(front) in seen:
            raise ValueError("the cars are coupled in a circle")
        seen.add(id(front))
        found.append(front.name)
        front = front.next
    return found
