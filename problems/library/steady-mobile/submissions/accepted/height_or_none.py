def height_if_steady(bead):
    """The height of the part that starts at this bead, or None if a bead in it tilts."""
    if bead is None:
        return 0
    left, right = height_if_steady(bead.left), height_if_steady(bead.right)
    if left is None or right is None or abs(left - right) > 1:
        return None
    return max(left, right) + 1


def is_steady(top):
    return height_if_steady(top) is not None
