# Keeps a running sum from every start.
def count_walks(gains, k):
    walks = 0
    for first in range(len(gains)):
        total = 0
        for gain in gains[first:]:
            total += gain
            if total == k:
                walks += 1
    return walks
