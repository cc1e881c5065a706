# Returns the whole count instead of its remainder.
def count_readings(sign, words):
    known = set(words)
    ways = [1]
    for end in range(1, len(sign) + 1):
        starts = range(max(0, end - 10), end)
        ways.append(sum(ways[start] for start in starts if sign[start:end] in known))
    return ways[-1]
