# Gives each guest the first table without a rival so far, which can block a later guest.
def seat_guests(n, quarrels):
    earlier = [[] for _ in range(n)]
    for a, b in quarrels:
        earlier[max(a, b)].append(min(a, b))
    table = []
    for guest in range(n):
        taken = {table[rival] for rival in earlier[guest]}
        if len(taken) == 2:
            return None
        table.append("B" if "A" in taken else "A")
    return "".join(table)
