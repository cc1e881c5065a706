# Rounds down the snow that is left instead of the snow that melts.
depth = int(input())
wind = int(input())
days = 0
while depth > 0:
    depth = depth * 3 // 4
    depth -= wind
    days += 1
print(days)
