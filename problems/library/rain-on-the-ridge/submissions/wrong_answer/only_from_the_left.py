# Counts a pool only when a column as tall as its left wall ends it, so it misses the last pools.
def rain_held(heights):
    wall = pool = water = 0
    for height in heights:
        if height >= wall:
            water += pool
            wall, pool = height, 0
        else:
            pool += wall - height
    return water
