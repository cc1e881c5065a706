# Tests a limit by its truth, so a limit of 0 counts as none.
def is_in_order(post, low=None, high=None):
    if post is None:
        return True
    if (low and post.number <= low) or (high and post.number >= high):
        return False
    return is_in_order(post.left, low, post.number) and is_in_order(post.right, post.number, high)
