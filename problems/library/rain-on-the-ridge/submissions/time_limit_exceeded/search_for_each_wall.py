# Searches the whole ridge again for the walls of each column.
def rain_held(heights):
    water = 0
    for at, height in enumerate(heights):
        water += min(max(heights[: at + 1]), max(heights[at:])) - height
    return water
