class Rucksack(dict):
    def __init__(self, limit):
        self.left = limit

    def pack(self, name, weight):
        if name in self:
            raise ValueError("it is packed already")
        if weight > self.left:
            raise ValueError("it is too heavy")
        self[name] = weight
        self.left -= weight

    def unpack(self, name):
        self.left += self[name]
        return self.pop(name)

    def room(self):
        return self.left
