# Tests a report by its truth, so clearing 0 counts as nothing found.
def parting_place(first, a, b):
    if first is None:
        return None
    if first.number in (a, b):
        return first.number
    left, right = parting_place(first.left, a, b), parting_place(first.right, a, b)
    return first.number if left and right else left or right
