# Walks left and right from every house until it meets a lower one.
def largest_banner(heights):
    best = 0
    for at, height in enumerate(heights):
        left = right = at
        while left > 0 and heights[left - 1] >= height:
            left -= 1
        while right + 1 < len(heights) and heights[right + 1] >= height:
            right += 1
        best = max(best, (right - left + 1) * height)
    return best
