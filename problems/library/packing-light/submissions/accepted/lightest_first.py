n, room = map(int, input().split())
weights = sorted(map(int, input().split()))
taken = 0
for weight in weights:
    if weight <= room:
        room -= weight
        taken += 1
print(taken)
