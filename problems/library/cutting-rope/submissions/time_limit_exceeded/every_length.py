# Counts down through the lengths one at a time.
n, k = map(int, input().split())
ropes = list(map(int, input().split()))
length = min(max(ropes), sum(ropes) // k)
while length > 0 and sum(rope // length for rope in ropes) < k:
    length -= 1
print(length)
