def count_readings(sign, words):
    known = set(words)
    ways = [1]
    for end in range(1, len(sign) + 1):
        starts = range(max(0, end - 10), end)
        total = sum(ways[start] for start in starts if sign[start:end] in known)
        ways.append(total % 1_000_000_007)
    return ways[-1]
