# Sorts the weights as text, so that 10 comes before 9.
n, room = map(int, input().split())
taken = 0
for weight in map(int, sorted(input().split())):
    if weight <= room:
        room -= weight
        taken += 1
print(taken)
