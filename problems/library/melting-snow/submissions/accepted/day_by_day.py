depth = int(input())
wind = int(input())
days = 0
while depth > 0:
    depth -= depth // 4
    depth -= wind
    days += 1
print(days)
