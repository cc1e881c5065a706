from math import inf


def fits(post, low, high):
    if post is None:
        return True
    return (
        low < post.number < high
        and fits(post.left, low, post.number)
        and fits(post.right, post.number, high)
    )


def is_in_order(first):
    return fits(first, -inf, inf)
