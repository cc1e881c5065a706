# Keeps one copy of equal speeds, and removes it when the oldest of them leaves the window.
from collections import deque


def screen_values(speeds, k):
    useful = deque()
    shown = []
    for at, speed in enumerate(speeds):
        if at >= k and useful[0] == speeds[at - k]:
            useful.popleft()
        while useful and useful[-1] <= speed:
            useful.pop()
        useful.append(speed)
        if at >= k - 1:
            shown.append(useful[0])
    return shown
