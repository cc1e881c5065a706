# Goes through every night, and there may be a billion.
n, k = map(int, input().split())
names = [input() for _ in range(n)]
for _ in range(k):
    names.append(names.pop(0))
print(" ".join(names))
