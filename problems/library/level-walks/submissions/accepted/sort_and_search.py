from bisect import bisect_left


def count_walks(gains, k):
    heights = [0]
    for gain in gains:
        heights.append(heights[-1] + gain)
    points = sorted((height, at) for at, height in enumerate(heights))
    walks = 0
    for height, end in points:
        # The starts at the right height that come before this end are neighbours in the list.
        walks += bisect_left(points, (height - k, end)) - bisect_left(points, (height - k, 0))
    return walks
