# Cuts at k itself, so nothing moves once k is past the end of the list.
n, k = map(int, input().split())
names = [input() for _ in range(n)]
print(" ".join(names[k:] + names[:k]))
