# Counts each kind on its own, and so misses tents that cross.
def check(plan):
    counts = [0, 0, 0]
    for position, bracket in enumerate(plan, start=1):
        if bracket in "([{":
            counts["([{".index(bracket)] += 1
        else:
            counts[")]}".index(bracket)] -= 1
        if min(counts) < 0:
            return f"mistake {position}"
    return f"open {sum(counts)}" if sum(counts) else "tidy"


print(check(input()))
