def best_hammock(posts):
    best = 0
    left, right = 0, len(posts) - 1
    while left < right:
        best = max(best, (right - left) * min(posts[left], posts[right]))
        if posts[left] < posts[right]:
            left += 1
        else:
            right -= 1
    return best
