# Gives all the spare nuts to the first walker.
def portions(nuts, people=2, keep=0, most=None):
    each, spare = divmod(nuts - keep, people)
    shares = [each] * people
    shares[0] += spare
    return shares if most is None else [min(share, most) for share in shares]
