from collections import Counter


def shortest_errand(shops, wanted):
    needed = Counter(wanted)  # Below zero where the window has spare items.
    missing = len(wanted)
    lengths = []
    left = 0
    for right, kind in enumerate(shops):
        if needed[kind] > 0:
            missing -= 1
        needed[kind] -= 1
        while missing == 0:
            lengths.append(right - left + 1)
            needed[shops[left]] += 1
            if needed[shops[left]] > 0:
                missing += 1
            left += 1
    return min(lengths, default=-1)
