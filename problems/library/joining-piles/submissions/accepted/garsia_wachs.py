from math import inf

n = int(input())
row = [inf, *map(int, input().split()), inf]
total = 0
for _ in range(n - 1):
    place = 1
    while row[place] > row[place + 2]:
        place += 1
    joined = row.pop(place) + row.pop(place)
    total += joined
    while row[place - 1] < joined:  # The new pile moves left, past all smaller ones.
        place -= 1
    row.insert(place, joined)
print(total)
