from collections import Counter


def count_plans(moor):
    # Which squares of the next row are seen: from above, along one diagonal, and along the other.
    views = Counter({(0, 0, 0): 1})
    whole_row = (1 << len(moor)) - 1
    for row in moor:
        firm = sum(1 << column for column, square in enumerate(row) if square == ".")
        next_views = Counter()
        for (down, left, right), plans in views.items():
            free = firm & ~(down | left | right)
            while free:
                bit = free & -free  # The lowest bit that is set.
                free -= bit
                view = down | bit, (left | bit) >> 1, (right | bit) << 1 & whole_row
                next_views[view] += plans
        views = next_views
    return sum(views.values())
