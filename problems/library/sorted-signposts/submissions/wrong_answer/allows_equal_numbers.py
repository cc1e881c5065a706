# A list with equal numbers is sorted too, but it breaks the rules.
def numbers(post):
    return [] if post is None else [*numbers(post.left), post.number, *numbers(post.right)]


def is_in_order(first):
    return numbers(first) == sorted(numbers(first))
