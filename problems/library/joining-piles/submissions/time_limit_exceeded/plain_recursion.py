# Remembers nothing, so it works out the same stretches again and again.
def cost(piles):
    if len(piles) == 1:
        return 0
    return sum(piles) + min(cost(piles[:cut]) + cost(piles[cut:]) for cut in range(1, len(piles)))


input()
print(cost(list(map(int, input().split()))))
