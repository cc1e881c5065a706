# Searches from guest 0 alone, and leaves the guests of every other group at table A.
def seat_guests(n, quarrels):
    rivals = [[] for _ in range(n)]
    for a, b in quarrels:
        rivals[a].append(b)
        rivals[b].append(a)
    table = {0: "A"}
    stack = [0]
    while stack:
        guest = stack.pop()
        for rival in rivals[guest]:
            if rival not in table:
                table[rival] = "B" if table[guest] == "A" else "A"
                stack.append(rival)
            elif table[rival] == table[guest]:
                return None
    return "".join(table.get(guest, "A") for guest in range(n))
