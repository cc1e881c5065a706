def longest_show(birds):
    window = set()
    left = best = 0
    for bird in birds:
        while bird in window:
            window.remove(birds[left])
            left += 1
        window.add(bird)
        best = max(best, len(window))
    return best
