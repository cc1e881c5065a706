# Counts upwards from every page, even from the middle of a passage.
def longest_passage(pages):
    found = set(pages)
    best = 0
    for first in found:
        page = first
        while page in found:
            page += 1
        best = max(best, page - first)
    return best
