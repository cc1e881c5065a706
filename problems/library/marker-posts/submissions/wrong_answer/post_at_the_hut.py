# Lets the range reach 0, but no post stands at the hut.
n = int(input())
k = int(input())
for distance in range(n, -1, -k):
    print(distance)
print("Hut")
