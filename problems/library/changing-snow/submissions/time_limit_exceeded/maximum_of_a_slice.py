# Looks at every pole of every trip.
n, q = map(int, input().split())
snow = [0, *map(int, input().split())]
for _ in range(q):
    pole, depth, first, last = map(int, input().split())
    snow[pole] = depth
    print(max(snow[first : last + 1]))
