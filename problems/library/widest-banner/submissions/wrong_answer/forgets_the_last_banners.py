# Never measures the banners that are still on the stack at the end.
def largest_banner(heights):
    best = 0
    unfinished = []
    for at, height in enumerate(heights):
        start = at
        while unfinished and unfinished[-1][1] > height:
            start, taller = unfinished.pop()
            best = max(best, (at - start) * taller)
        unfinished.append((start, height))
    return best
