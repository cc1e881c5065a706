# Lets the wind blow before the sun shines.
depth = int(input())
wind = int(input())
days = 0
while depth > 0:
    depth -= wind
    depth -= depth // 4
    days += 1
print(days)
