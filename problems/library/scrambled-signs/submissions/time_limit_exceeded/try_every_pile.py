# Compares each word with every pile so far.
def sign_piles(words):
    piles = []
    for word in words:
        for pile in piles:
            if sorted(pile[0]) == sorted(word):
                pile.append(word)
                break
        else:
            piles.append([word])
    return piles
