from itertools import accumulate


def rain_held(heights):
    left_walls = list(accumulate(heights, max))
    right_walls = list(accumulate(reversed(heights), max))[::-1]
    return sum(min(left_walls[at], right_walls[at]) - height for at, height in enumerate(heights))
