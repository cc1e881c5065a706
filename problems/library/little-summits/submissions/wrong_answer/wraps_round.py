# Starts at index 0, where h[i - 1] is the post at the other end.
n = int(input())
h = list(map(int, input().split()))
summits = [i + 1 for i in range(n - 1) if h[i] > h[i - 1] and h[i] > h[i + 1]]
print(*summits or ["none"])
