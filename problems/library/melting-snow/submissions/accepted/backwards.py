depth = int(input())
wind = int(input())
days = 0
limit = 0  # The deepest snow that is gone within this many days.
while limit < depth:
    limit = (limit + wind) * 4 // 3
    days += 1
print(days)
