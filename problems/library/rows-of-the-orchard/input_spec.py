def describe(test):
    n = test.line(n=(0, 400))
    apples = test.array("apples", n, 0, 100)
    # The first place is 1, and place p leads to the places 2p and 2p + 1.
    free, filled = [1], {}
    for each in apples:
        place = free.pop(test.line(choice=(0, len(free) - 1)))
        filled[place] = each
        free += [2 * place, 2 * place + 1]
    last = max(filled, default=0)
    listed = [filled.get(place) for place in sorted([*filled, *free]) if place <= last]
    test.code(f"row_totals(orchard({listed}))")
