class Plot:
    def __init__(self, apples, left=None, right=None):
        self.apples, self.left, self.right = apples, left, right


def orchard(apples):
    """The top plot. After it, the list gives the left and the right of each plot in turn."""
    plots = [None if each is None else Plot(each) for each in apples]
    rest = iter(plots[1:])
    for plot in plots:
        if plot is not None:
            plot.left, plot.right = next(rest, None), next(rest, None)
    return plots[0] if plots else None


def show(plot, side="top", indent=""):
    """Prints a plot and all that it leads to, one on each line."""
    if plot is not None:
        print(f"{indent}{side}: {plot.apples}")
        show(plot.left, "left", indent + "  ")
        show(plot.right, "right", indent + "  ")
