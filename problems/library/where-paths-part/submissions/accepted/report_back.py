def parting_place(first, a, b):
    """With only one goal from here on, this returns that goal. With neither, it returns None."""
    if first is None:
        return None
    if first.number in (a, b):
        return first.number
    left, right = parting_place(first.left, a, b), parting_place(first.right, a, b)
    if left is not None and right is not None:
        return first.number
    return right if left is None else left
