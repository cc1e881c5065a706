# Builds a new set from every start.
def longest_show(birds):
    best = 0
    for first in range(len(birds)):
        seen = set()
        for at in range(first, len(birds)):
            if birds[at] in seen:
                break
            seen.add(birds[at])
        best = max(best, len(seen))
    return best
