n, k = map(int, input().split())
names = [input() for _ in range(n)]
for place in range(n):
    print(names[(place + k) % n], end=" ")
print()
