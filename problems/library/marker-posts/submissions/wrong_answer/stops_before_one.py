# A range leaves out its stop, so this loses a post that shows 1.
n = int(input())
k = int(input())
for distance in range(n, 1, -k):
    print(distance)
print("Hut")
