# Compares the longest chain with the shortest, which asks for too much.
def chain(bead, pick):
    return 0 if bead is None else 1 + pick(chain(bead.left, pick), chain(bead.right, pick))


def is_steady(top):
    return chain(top, max) - chain(top, min) <= 1
