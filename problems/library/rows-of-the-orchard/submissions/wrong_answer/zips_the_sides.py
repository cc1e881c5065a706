# Joins the two sides with zip, which drops the rows that only the deeper side has.
def row_totals(top):
    if top is None:
        return []
    left, right = row_totals(top.left), row_totals(top.right)
    if not left or not right:
        return [top.apples, *left, *right]
    return [top.apples] + [a + b for a, b in zip(left, right, strict=False)]
