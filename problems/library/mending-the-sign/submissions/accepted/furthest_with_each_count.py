def fewest_fixes(old, new):
    def slide(i, shift):
        """Goes past the letters that are right already, as they cost nothing."""
        while i < len(old) and i + shift < len(new) and old[i] == new[i + shift]:
            i += 1
        return i

    # furthest[shift] is the largest i for which `fixes` fixes turn old[:i] into new[: i + shift].
    furthest = {0: slide(0, 0)}
    fixes = 0
    while furthest.get(len(new) - len(old)) != len(old):
        reached = dict(furthest)
        for shift, i in furthest.items():
            # Replace a letter, take one off, or put one in.
            for next_i, next_shift in (i + 1, shift), (i + 1, shift - 1), (i, shift + 1):
                fits = next_i <= len(old) and next_i + next_shift <= len(new)
                if fits and next_i > reached.get(next_shift, -1):
                    reached[next_shift] = slide(next_i, next_shift)
        furthest = reached
        fixes += 1
    return fixes
