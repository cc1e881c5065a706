class Rucksack:
    def __init__(self, limit):
        pass

    def pack(self, name, weight):
        pass

    def unpack(self, name):
        pass

    def room(self):
        pass
