n, limit = map(int, input().split())
trips = 1
load = 0
for weight in map(int, input().split()):
    if load + weight > limit:
        trips += 1
        load = 0
    load += weight
print(trips)
