class Length:
    def __init__(self, km, m):
        # Carry at once, so that m is always below 1000.
        self.km = km + m // 1000
        self.m = m % 1000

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
