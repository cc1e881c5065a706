# Reads the whole list of quarrels to find the rivals of each guest.
def seat_guests(n, quarrels):
    table = [None] * n
    for first in range(n):
        if table[first] is None:
            table[first] = "A"
            stack = [first]
            while stack:
                guest = stack.pop()
                for rival in [sum(pair) - guest for pair in quarrels if guest in pair]:
                    if table[rival] is None:
                        table[rival] = "B" if table[guest] == "A" else "A"
                        stack.append(rival)
                    elif table[rival] == table[guest]:
                        return None
    return "".join(table)
