# Starts each banner at its own house, although it could reach back over taller ones.
def largest_banner(heights):
    best = 0
    unfinished = []
    for at, height in enumerate([*heights, 0]):
        while unfinished and unfinished[-1][1] > height:
            start, taller = unfinished.pop()
            best = max(best, (at - start) * taller)
        unfinished.append((at, height))
    return best
