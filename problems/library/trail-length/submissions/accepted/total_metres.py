class Length:
    def __init__(self, km, m):
        self.metres = km * 1000 + m

    def __add__(self, other):
        return Length(0, self.metres + other.metres)

    def __eq__(self, other):
        return self.metres == other.metres

    def __lt__(self, other):
        return self.metres < other.metres

    def __str__(self):
        km, m = divmod(self.metres, 1000)
        if km == 0:
            return f"{m} m"
        if m == 0:
            return f"{km} km"
        return f"{km} km {m} m"
