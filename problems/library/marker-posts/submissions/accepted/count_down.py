n = int(input())
k = int(input())
for distance in range(n, 0, -k):
    print(distance)
print("Hut")
