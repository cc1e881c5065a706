def describe(test):
    n = test.line(n=(0, 400))
    # Random numbers are seldom in order, so start from numbers that are, and change some.
    numbers = test.array("numbers", n, -1000, 1000, distinct=True, ascending=True)
    for _ in range(test.line(changes=(0, n))):
        at, number = test.line(at=(0, n - 1), number=(-1000, 1000))
        numbers[at] = number
    # The first place is 1, and place p leads to the places 2p and 2p + 1.
    free, places = [1], []
    for _ in range(n):
        places.append(free.pop(test.line(choice=(0, len(free) - 1))))
        free += [2 * places[-1], 2 * places[-1] + 1]
    places.sort(key=lambda place: (2 * place + 1) << (n - place.bit_length()))  # Left to right.
    filled = dict(zip(places, numbers, strict=True))
    last = max(filled, default=0)
    listed = [filled.get(place) for place in sorted([*filled, *free]) if place <= last]
    test.code(f"is_in_order(signposts({listed}))")
