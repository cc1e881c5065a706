def largest_banner(heights):
    best = 0
    unfinished = []  # Banners as (start, height), with the tallest on top.
    for at, height in enumerate([*heights, 0]):
        start = at
        while unfinished and unfinished[-1][1] > height:
            start, taller = unfinished.pop()
            best = max(best, (at - start) * taller)
        unfinished.append((start, height))
    return best
