# Tests `if most`, which treats a limit of 0 as no limit.
def portions(nuts, people=2, keep=0, most=None):
    each, spare = divmod(nuts - keep, people)
    shares = [each + 1] * spare + [each] * (people - spare)
    if most:
        shares = [min(share, most) for share in shares]
    return shares
