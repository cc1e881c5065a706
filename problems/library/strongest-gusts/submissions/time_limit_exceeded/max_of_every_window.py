# Reads all of each window again.
def screen_values(speeds, k):
    return [max(speeds[first : first + k]) for first in range(len(speeds) - k + 1)]
