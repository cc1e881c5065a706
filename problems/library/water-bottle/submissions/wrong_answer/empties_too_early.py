# Empties the bottle before it looks at how much there was to drink.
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
        if amount > self.water:
            self.water = 0
            return self.water
        self.water -= amount
        return amount

    def pour_into(self, other):
        self.water = other.fill(self.water)
