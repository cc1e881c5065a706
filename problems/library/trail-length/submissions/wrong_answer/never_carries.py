# Keeps the parts as they were given, so 1000 metres never become a kilometre.
class Length:
    def __init__(self, km, m):
        self.km = km
        self.m = m

    def __add__(self, other):
        return Length(self.km + other.km, self.m + other.m)

    def __eq__(self, other):
        return (self.km, self.m) == (other.km, other.m)

    def __lt__(self, other):
        return (self.km, self.m) < (other.km, other.m)

    def __str__(self):
        parts = []
        if self.km > 0:
            parts.append(f"{self.km} km")
        if self.m > 0 or not parts:
            parts.append(f"{self.m} m")
        return " ".join(parts)
