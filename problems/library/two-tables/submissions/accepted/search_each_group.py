def seat_guests(n, quarrels):
    rivals = {guest: [] for guest in range(n)}
    for a, b in quarrels:
        rivals[a].append(b)
        rivals[b].append(a)

    table = [None] * n
    for first in rivals:
        if table[first] is None:
            table[first] = "A"
            stack = [first]
            while stack:
                guest = stack.pop()
                for rival in rivals[guest]:
                    if table[rival] is None:
                        table[rival] = "B" if table[guest] == "A" else "A"
                        stack.append(rival)
                    elif table[rival] == table[guest]:
                        return None
    return "".join(table)
