# Always joins the two neighbours with the smallest sum.
input()
piles = list(map(int, input().split()))
total = 0
while len(piles) > 1:
    joined, place = min((piles[i] + piles[i + 1], i) for i in range(len(piles) - 1))
    piles[place : place + 2] = [joined]
    total += joined
print(total)
