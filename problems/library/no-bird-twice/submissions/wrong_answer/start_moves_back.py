# Jumps to just after the bird's last visit, even when that is before the window.
def longest_show(birds):
    last_visit = {}
    left = best = 0
    for right, bird in enumerate(birds):
        if bird in last_visit:
            left = last_visit[bird] + 1
        last_visit[bird] = right
        best = max(best, right - left + 1)
    return best
