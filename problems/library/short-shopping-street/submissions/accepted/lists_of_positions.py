from collections import Counter


def shortest_errand(shops, wanted):
    counts = Counter(wanted)
    unused = {kind: [] for kind in counts}  # Each kind's positions, with the nearest last.
    for at in reversed(range(len(shops))):
        if shops[at] in unused:
            unused[shops[at]].append(at)
    if any(len(unused[kind]) < count for kind, count in counts.items()):
        return -1

    end = max(unused[kind].pop() for kind in wanted)
    best = len(shops)
    for start, kind in enumerate(shops):
        best = min(best, end - start + 1)
        if kind in unused:  # Later starts must buy this item somewhere else.
            if not unused[kind]:
                break
            end = max(end, unused[kind].pop())
    return best
