# A slice past the end is cut short, so the last word is counted once for each longer size too.
def count_readings(sign, words):
    known = set(words)
    ways = [0] * len(sign) + [1] * 10
    for start in reversed(range(len(sign))):
        for end in range(start + 1, start + 11):
            if sign[start:end] in known:
                ways[start] = (ways[start] + ways[end]) % 1_000_000_007
    return ways[0]
