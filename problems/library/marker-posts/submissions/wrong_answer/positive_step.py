# With a positive step, the range is empty.
n = int(input())
k = int(input())
for distance in range(n, 0, k):
    print(distance)
print("Hut")
