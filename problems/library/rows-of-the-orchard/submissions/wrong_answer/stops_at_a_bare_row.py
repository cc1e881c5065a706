# Takes a row with no apples for the end of the orchard.
def row_totals(top):
    totals = []
    row = [top] if top else []
    while total := sum(plot.apples for plot in row):
        totals.append(total)
        row = [below for plot in row for below in (plot.left, plot.right) if below]
    return totals
