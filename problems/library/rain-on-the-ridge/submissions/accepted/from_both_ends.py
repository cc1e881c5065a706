def rain_held(heights):
    left, right = 0, len(heights) - 1
    level = water = 0
    while left < right:
        ground = min(heights[left], heights[right])
        level = max(level, ground)
        water += level - ground
        if heights[left] == ground:
            left += 1
        else:
            right -= 1
    return water
