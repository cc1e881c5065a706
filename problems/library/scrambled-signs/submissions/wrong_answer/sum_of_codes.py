# Labels a word with the sum of its letters' codes, which different letters can share.
def sign_piles(words):
    piles = {}
    for word in words:
        piles.setdefault(sum(map(ord, word)), []).append(word)
    return list(piles.values())
