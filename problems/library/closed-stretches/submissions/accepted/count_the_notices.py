from collections import defaultdict


def closed_stretches(notices):
    change = defaultdict(int)
    for start, end in notices:
        change[start] += 1
        change[end] -= 1
    stretches = []
    in_force = 0
    for place in sorted(change):
        if in_force == 0:
            began = place
        in_force += change[place]
        if in_force == 0:
            stretches.append([began, place])
    return stretches
