# Labels a word with the set of its letters, which forgets how many there are of each.
def sign_piles(words):
    piles = {}
    for word in words:
        piles.setdefault(frozenset(word), []).append(word)
    return list(piles.values())
