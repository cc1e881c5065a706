from itertools import groupby


def sign_piles(words):
    labels = ["".join(sorted(word)) for word in words]
    # Sorting is stable, so positions with the same label stay in their order.
    positions = sorted(range(len(words)), key=lambda at: labels[at])
    piles = [list(pile) for _, pile in groupby(positions, key=lambda at: labels[at])]
    piles.sort(key=lambda pile: pile[0])
    return [[words[at] for at in pile] for pile in piles]
