# Uses >=, so a post that is level with a neighbour counts too.
n = int(input())
h = list(map(int, input().split()))
summits = [i + 1 for i in range(1, n - 1) if h[i] >= h[i - 1] and h[i] >= h[i + 1]]
print(*summits or ["none"])
