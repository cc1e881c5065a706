# Starts a new passage at a repeated page.
def longest_passage(pages):
    best = length = 0
    previous = None
    for page in sorted(pages):
        length = length + 1 if page - 1 == previous else 1
        best = max(best, length)
        previous = page
    return best
