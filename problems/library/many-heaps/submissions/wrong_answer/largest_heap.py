# Assumes that the largest heap always has a winning move.
input()
heaps = list(map(int, input().split()))
total = 0
for size in heaps:
    total ^= size
largest = max(heaps)
if total == 0:
    print("none")
else:
    print(heaps.index(largest) + 1, largest - (largest ^ total))
