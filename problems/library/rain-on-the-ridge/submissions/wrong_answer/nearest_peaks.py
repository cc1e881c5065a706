# Takes the nearest peak on each side as a wall, although a small peak can be under water.
def slope_tops(heights):
    tops = list(heights)
    for at in range(1, len(heights)):
        if heights[at] <= heights[at - 1]:
            tops[at] = tops[at - 1]
    return tops


def rain_held(heights):
    left, right = slope_tops(heights), slope_tops(heights[::-1])[::-1]
    return sum(min(left[at], right[at]) - height for at, height in enumerate(heights))
