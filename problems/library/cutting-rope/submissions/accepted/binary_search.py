n, k = map(int, input().split())
ropes = list(map(int, input().split()))
low = 0  # This length works, or is 0.
high = max(ropes) + 1  # This length is too long.
while high - low > 1:
    middle = (low + high) // 2
    if sum(rope // middle for rope in ropes) >= k:
        low = middle
    else:
        high = middle
print(low)
