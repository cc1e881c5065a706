def seat_guests(n, quarrels):
    # Claim 2 * g says "guest g sits at A", and claim 2 * g + 1 says "guest g sits at B".
    # The claims of one set are all true or all false. Its smallest claim is its leader.
    parent = list(range(2 * n))

    def leader(claim):
        while parent[claim] != claim:
            parent[claim] = parent[parent[claim]]
            claim = parent[claim]
        return claim

    def join(one, other):
        low, high = sorted([leader(one), leader(other)])
        parent[high] = low

    for a, b in quarrels:
        join(2 * a, 2 * b + 1)
        join(2 * a + 1, 2 * b)

    seating = []
    for guest in range(n):
        at_a, at_b = leader(2 * guest), leader(2 * guest + 1)
        if at_a == at_b:
            return None
        seating.append("A" if at_a < at_b else "B")
    return "".join(seating)
