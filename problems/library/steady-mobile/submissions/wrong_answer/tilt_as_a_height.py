# Returns -1 for a tilt, but the bead above takes that for a height.
def height(bead):
    if bead is None:
        return 0
    left, right = height(bead.left), height(bead.right)
    return -1 if abs(left - right) > 1 else max(left, right) + 1


def is_steady(top):
    return height(top) != -1
