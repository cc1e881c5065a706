def portions(nuts, people=2, keep=0, most=None):
    shares = [0] * people
    for nut in range(nuts - keep):
        walker = nut % people
        if shares[walker] == most:  # A number never equals None.
            break
        shares[walker] += 1
    return shares
