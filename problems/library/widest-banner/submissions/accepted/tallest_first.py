def largest_banner(heights):
    widths = {}  # The width of each block of houses, kept up to date at its two ends.
    best = 0
    for at in sorted(range(len(heights)), key=lambda at: heights[at], reverse=True):
        on_the_left = widths.get(at - 1, 0)
        on_the_right = widths.get(at + 1, 0)
        width = on_the_left + 1 + on_the_right
        widths[at - on_the_left] = widths[at + on_the_right] = width
        best = max(best, width * heights[at])
    return best
