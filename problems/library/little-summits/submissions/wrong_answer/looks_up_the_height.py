# Finds the post with index(), which gives the first post of that height.
n = int(input())
h = list(map(int, input().split()))
summits = [h.index(h[i]) + 1 for i in range(1, n - 1) if h[i] > h[i - 1] and h[i] > h[i + 1]]
print(*summits or ["none"])
