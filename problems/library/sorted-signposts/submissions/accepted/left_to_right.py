from itertools import pairwise


def is_in_order(first):
    numbers = []
    waiting = []  # The posts whose left side is being read.
    post = first
    while post or waiting:
        if post:
            waiting.append(post)
            post = post.left
        else:
            post = waiting.pop()
            numbers.append(post.number)
            post = post.right
    return all(before < after for before, after in pairwise(numbers))
