def best_hammock(posts):
    order = sorted(range(len(posts)), key=lambda at: posts[at], reverse=True)
    leftmost = rightmost = order[0]  # Of the posts seen so far.
    best = 0
    for at in order:
        leftmost = min(leftmost, at)
        rightmost = max(rightmost, at)
        best = max(best, posts[at] * max(at - leftmost, rightmost - at))
    return best
