# Takes it for granted that one end of the hammock is on the tallest post.
def best_hammock(posts):
    tallest = posts.index(max(posts))
    return max(abs(at - tallest) * height for at, height in enumerate(posts))
