class Bead:
    def __init__(self, number, left=None, right=None):
        self.number, self.left, self.right = number, left, right


def mobile(numbers):
    """The top bead. After it, the list gives the left and the right of each bead in turn."""
    beads = [None if each is None else Bead(each) for each in numbers]
    rest = iter(beads[1:])
    for bead in beads:
        if bead is not None:
            bead.left, bead.right = next(rest, None), next(rest, None)
    return beads[0] if beads else None


def show(bead, side="top", indent=""):
    """Prints a bead and all that it leads to, one on each line."""
    if bead is not None:
        print(f"{indent}{side}: {bead.number}")
        show(bead.left, "left", indent + "  ")
        show(bead.right, "right", indent + "  ")
