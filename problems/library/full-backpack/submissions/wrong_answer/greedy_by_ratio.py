# Packs the best value for its weight first, which can leave room that nothing fits.
n, room = map(int, input().split())
items = [tuple(map(int, input().split())) for _ in range(n)]
total = 0
for weight, value in sorted(items, key=lambda item: item[1] / item[0], reverse=True):
    if weight <= room:
        room -= weight
        total += value
print(total)
