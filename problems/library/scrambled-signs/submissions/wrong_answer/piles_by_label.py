# Orders the piles by their labels, not by their first signs.
def sign_piles(words):
    piles = {}
    for word in words:
        piles.setdefault("".join(sorted(word)), []).append(word)
    return [piles[label] for label in sorted(piles)]
