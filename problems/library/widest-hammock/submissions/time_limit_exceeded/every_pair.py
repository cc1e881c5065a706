# Tries every pair of posts.
def best_hammock(posts):
    best = 0
    for right in range(len(posts)):
        for left in range(right):
            best = max(best, (right - left) * min(posts[left], posts[right]))
    return best
