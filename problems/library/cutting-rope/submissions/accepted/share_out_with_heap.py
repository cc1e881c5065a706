import heapq

n, k = map(int, input().split())
ropes = list(map(int, input().split()))
total = sum(ropes)
pieces = [rope * k // total for rope in ropes]  # Each rope's fair share, rounded down.

# Each missing piece comes from the rope whose pieces would then be longest.
# A heap gives its smallest entry first, so the lengths are negated.
heap = [(-(ropes[i] // (pieces[i] + 1)), i) for i in range(n)]
heapq.heapify(heap)
for _ in range(k - sum(pieces)):
    i = heapq.heappop(heap)[1]
    pieces[i] += 1
    heapq.heappush(heap, (-(ropes[i] // (pieces[i] + 1)), i))
print(min(ropes[i] // pieces[i] for i in range(n) if pieces[i] > 0))
