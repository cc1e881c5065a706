def sign_piles(words):
    piles = {}
    for word in words:
        label = "".join(sorted(word))
        piles.setdefault(label, []).append(word)
    return list(piles.values())
