# Joins the two smallest piles, even if they are not next to each other.
input()
piles = list(map(int, input().split()))
total = 0
while len(piles) > 1:
    piles.sort()
    piles[:2] = [piles[0] + piles[1]]
    total += piles[0]
print(total)
