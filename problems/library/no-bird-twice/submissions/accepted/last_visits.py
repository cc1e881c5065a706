def longest_show(birds):
    last_visit = {}
    lengths = [0]  # Of the best stretch that ends after 0, 1, 2 and more photos.
    for at, bird in enumerate(birds):
        since_last_visit = at - last_visit.get(bird, -1)
        lengths.append(min(lengths[-1] + 1, since_last_visit))
        last_visit[bird] = at
    return max(lengths)
