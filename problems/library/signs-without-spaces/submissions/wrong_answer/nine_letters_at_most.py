# Stops its range one short, so it never tries a word of ten letters.
def count_readings(sign, words):
    known = set(words)
    ways = [1] + [0] * len(sign)
    for end in range(1, len(sign) + 1):
        for size in range(1, 10):
            if size <= end and sign[end - size : end] in known:
                ways[end] = (ways[end] + ways[end - size]) % 1_000_000_007
    return ways[-1]
