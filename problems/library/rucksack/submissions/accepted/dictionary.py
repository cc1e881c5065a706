class Rucksack:
    def __init__(self, limit):
        self.limit = limit
        self.weights = {}

    def pack(self, name, weight):
        if name in self.weights or weight > self.room():
            raise ValueError(f"{name} cannot be packed")
        self.weights[name] = weight

    def unpack(self, name):
        return self.weights.pop(name)

    def room(self):
        return self.limit - sum(self.weights.values())

    def __len__(self):
        return len(self.weights)
