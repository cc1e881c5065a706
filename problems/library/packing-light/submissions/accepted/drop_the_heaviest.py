import heapq

n, limit = map(int, input().split())
weights = list(map(int, input().split()))
total = sum(weights)
# A heap gives its smallest value first, so store each weight with a minus sign.
pack = [-weight for weight in weights]
heapq.heapify(pack)
while total > limit:
    heaviest = -heapq.heappop(pack)
    total -= heaviest
print(len(pack))
