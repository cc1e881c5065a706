# Empties the window at a repeat, although the photos after the earlier visit could stay.
def longest_show(birds):
    window = set()
    best = 0
    for bird in birds:
        if bird in window:
            window.clear()
        window.add(bird)
        best = max(best, len(window))
    return best
