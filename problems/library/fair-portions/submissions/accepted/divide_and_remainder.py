def portions(nuts, people=2, keep=0, most=None):
    left = nuts - keep
    shares = []
    for walker in range(people):
        share = left // people
        if walker < left % people:
            share += 1
        if most is not None:
            share = min(share, most)
        shares.append(share)
    return shares
