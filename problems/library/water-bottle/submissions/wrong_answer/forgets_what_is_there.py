# Compares the amount with the capacity, not with the room that is left.
class Bottle:
    def __init__(self, capacity):
        self.capacity = capacity
        self.water = 0

    def level(self):
        return self.water

    def fill(self, amount):
        added = min(amount, self.capacity)
        self.water += added
        return amount - added

    def drink(self, amount):
        drunk = min(amount, self.water)
        self.water -= drunk
        return drunk

    def pour_into(self, other):
        self.water = other.fill(self.water)
