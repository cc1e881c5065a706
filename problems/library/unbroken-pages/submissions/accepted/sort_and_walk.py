def longest_passage(pages):
    best = length = 0
    previous = None
    for page in sorted(pages):
        if page - 1 == previous:
            length += 1
        elif page != previous:
            length = 1
        best = max(best, length)
        previous = page
    return best
