# Empties the bottle when pouring, even if the other has no room for it all.
class Bottle:
    def __init__(self, capacity):
        self.capacity = capacity
        self.water = 0

    def level(self):
        return self.water

    def fill(self, amount):
        added = min(amount, self.capacity - self.water)
        self.water += added
        return amount - added

    def drink(self, amount):
        drunk = min(amount, self.water)
        self.water -= drunk
        return drunk

    def pour_into(self, other):
        other.fill(self.water)
        self.water = 0
