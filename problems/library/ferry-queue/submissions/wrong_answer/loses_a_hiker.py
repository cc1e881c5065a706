# Starts the next trip without the hiker who did not fit.
n, limit = map(int, input().split())
trips = 1
load = 0
for weight in map(int, input().split()):
    load += weight
    if load > limit:
        trips += 1
        load = 0
print(trips)
