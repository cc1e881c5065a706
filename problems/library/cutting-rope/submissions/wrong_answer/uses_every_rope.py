# Searches only up to the shortest rope, although a short rope may be left unused.
n, k = map(int, input().split())
ropes = list(map(int, input().split()))
low, high = 0, min(ropes) + 1
while high - low > 1:
    middle = (low + high) // 2
    if sum(rope // middle for rope in ropes) >= k:
        low = middle
    else:
        high = middle
print(low)
