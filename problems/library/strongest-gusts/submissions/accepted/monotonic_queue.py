from collections import deque


def screen_values(speeds, k):
    useful = deque()  # Positions in the window, whose speeds fall from front to back.
    shown = []
    for at, speed in enumerate(speeds):
        while useful and speeds[useful[-1]] <= speed:
            useful.pop()
        useful.append(at)
        if useful[0] == at - k:
            useful.popleft()
        if at >= k - 1:
            shown.append(speeds[useful[0]])
    return shown
