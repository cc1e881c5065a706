def row_totals(top):
    totals = []
    row = [top] if top else []
    while row:
        totals.append(sum(plot.apples for plot in row))
        row = [below for plot in row for below in (plot.left, plot.right) if below]
    return totals
