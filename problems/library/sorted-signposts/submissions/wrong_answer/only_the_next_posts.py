# Compares each post only with the two that it leads to.
def is_in_order(first):
    if first is None:
        return True
    if first.left and first.left.number >= first.number:
        return False
    if first.right and first.right.number <= first.number:
        return False
    return is_in_order(first.left) and is_in_order(first.right)
