n = int(input())
blocks = n // 10  # Whole blocks of ten minutes. Six of them make an hour.
hours = blocks // 6
tens = blocks % 6
ones = n % 10
print(f"{hours}:{tens}{ones}")
