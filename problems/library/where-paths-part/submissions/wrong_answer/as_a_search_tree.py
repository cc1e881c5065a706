# Chooses the way by comparing numbers, but they are in no order.
def parting_place(first, a, b):
    if max(a, b) < first.number and first.left:
        return parting_place(first.left, a, b)
    if min(a, b) > first.number and first.right:
        return parting_place(first.right, a, b)
    return first.number
