# Shrinks a window whenever its sum is too large, which is right only if all gains are positive.
def count_walks(gains, k):
    left = total = walks = 0
    for right, gain in enumerate(gains):
        total += gain
        while total > k and left < right:
            total -= gains[left]
            left += 1
        if total == k:
            walks += 1
    return walks
