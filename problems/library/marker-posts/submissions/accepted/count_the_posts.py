n = int(input())
k = int(input())
posts = (n + k - 1) // k
for passed in range(posts):
    print(n - passed * k)
print("Hut")
