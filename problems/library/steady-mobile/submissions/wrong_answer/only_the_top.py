# Checks only the top bead.
def height(bead):
    return 0 if bead is None else 1 + max(height(bead.left), height(bead.right))


def is_steady(top):
    return top is None or abs(height(top.left) - height(top.right)) <= 1
