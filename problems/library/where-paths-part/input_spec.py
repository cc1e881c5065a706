def describe(test):
    n = test.line(n=(1, 400))
    numbers = test.array("numbers", n, 0, 999, distinct=True)
    a, b = test.line(a=(0, n - 1), b=(0, n - 1))
    # The first place is 1, and place p leads to the places 2p and 2p + 1.
    free, filled = [1], {}
    for each in numbers:
        place = free.pop(test.line(choice=(0, len(free) - 1)))
        filled[place] = each
        free += [2 * place, 2 * place + 1]
    last = max(filled)
    listed = [filled.get(place) for place in sorted([*filled, *free]) if place <= last]
    test.code(f"parting_place(paths({listed}), {numbers[a]}, {numbers[b]})")
