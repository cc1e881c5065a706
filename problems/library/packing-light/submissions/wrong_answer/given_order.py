# Takes whatever fits, without sorting.
n, room = map(int, input().split())
taken = 0
for weight in map(int, input().split()):
    if weight <= room:
        room -= weight
        taken += 1
print(taken)
