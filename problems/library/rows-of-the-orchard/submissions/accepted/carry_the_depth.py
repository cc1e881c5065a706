def row_totals(top):
    totals = []

    def visit(plot, depth):
        if plot is None:
            return
        if depth == len(totals):
            totals.append(0)
        totals[depth] += plot.apples
        visit(plot.left, depth + 1)
        visit(plot.right, depth + 1)

    visit(top, 0)
    return totals
