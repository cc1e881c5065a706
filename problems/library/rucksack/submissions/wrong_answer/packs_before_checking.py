class Rucksack:
    def __init__(self, limit):
        self.limit = limit
        self.weights = {}

    def pack(self, name, weight):
        self.weights[name] = weight
        if self.room() < 0:
            raise ValueError("it is too heavy")

    def unpack(self, name):
        return self.weights.pop(name)

    def room(self):
        return self.limit - sum(self.weights.values())

    def __len__(self):
        return len(self.weights)
