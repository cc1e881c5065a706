class Bottle:
    def __init__(self, capacity):
        self.capacity = capacity
        self.room = capacity

    def level(self):
        return self.capacity - self.room

    def fill(self, amount):
        self.room -= amount
        spilled = 0
        if self.room < 0:
            spilled = -self.room
            self.room = 0
        return spilled

    def drink(self, amount):
        self.room += amount
        if self.room > self.capacity:
            amount -= self.room - self.capacity
            self.room = self.capacity
        return amount

    def pour_into(self, other):
        other.fill(self.drink(other.room))
