def climbs(heights):
    gains = [0]
    for at in range(1, len(heights)):
        if heights[at] >= heights[at - 1]:
            gains[-1] += heights[at] - heights[at - 1]
        else:
            gains.append(0)
    return [gain for gain in gains if gain]
