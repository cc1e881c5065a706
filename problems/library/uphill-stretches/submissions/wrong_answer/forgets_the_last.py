def climbs(heights):
    gains, gain = [], 0
    for at in range(1, len(heights)):
        if heights[at] > heights[at - 1]:
            gain += heights[at] - heights[at - 1]
        elif gain:
            gains.append(gain)
            gain = 0
    return gains
