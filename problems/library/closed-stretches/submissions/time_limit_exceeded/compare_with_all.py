# Compares each notice with every stretch so far.
def closed_stretches(notices):
    stretches = []
    for start, end in notices:
        apart = []
        for other in stretches:
            if other[1] < start or end < other[0]:
                apart.append(other)
            else:
                start, end = min(start, other[0]), max(end, other[1])
        stretches = [*apart, [start, end]]
    return sorted(stretches)
