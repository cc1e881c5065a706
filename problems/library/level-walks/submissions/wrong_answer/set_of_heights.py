# Remembers which heights have come up, but not how often.
def count_walks(gains, k):
    seen = {0}
    height = walks = 0
    for gain in gains:
        height += gain
        if height - k in seen:
            walks += 1
        seen.add(height)
    return walks
