# Tries all three fixes at each difference, and solves the same pairs of texts again and again.
def fewest_fixes(old, new):
    if not old or not new:
        return len(old) + len(new)
    if old[0] == new[0]:
        return fewest_fixes(old[1:], new[1:])
    take_off = fewest_fixes(old[1:], new)
    put_in = fewest_fixes(old, new[1:])
    return 1 + min(take_off, put_in, fewest_fixes(old[1:], new[1:]))
