n, k = map(int, input().split())
names = []
for _ in range(n):
    names.append(input())
cut = k % n
print(" ".join(names[cut:] + names[:cut]))
