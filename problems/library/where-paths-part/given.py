class Clearing:
    def __init__(self, number, left=None, right=None):
        self.number, self.left, self.right = number, left, right


def paths(numbers):
    """The first clearing. After it, the list gives the left and the right of each in turn."""
    clearings = [None if each is None else Clearing(each) for each in numbers]
    rest = iter(clearings[1:])
    for clearing in clearings:
        if clearing is not None:
            clearing.left, clearing.right = next(rest, None), next(rest, None)
    return clearings[0] if clearings else None


def show(clearing, side="first", indent=""):
    """Prints a clearing and all that it leads to, one on each line."""
    if clearing is not None:
        print(f"{indent}{side}: {clearing.number}")
        show(clearing.left, "left", indent + "  ")
        show(clearing.right, "right", indent + "  ")
