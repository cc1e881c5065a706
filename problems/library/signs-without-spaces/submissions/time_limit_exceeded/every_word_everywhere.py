# Tries every word of the list at every place in the sign.
def count_readings(sign, words):
    ways = [1] + [0] * len(sign)
    for start in range(len(sign)):
        for word in words:
            if sign.startswith(word, start):
                end = start + len(word)
                ways[end] = (ways[end] + ways[start]) % 1_000_000_007
    return ways[-1]
