from itertools import groupby, pairwise


def climbs(heights):
    steps = [after - before for before, after in pairwise(heights)]
    return [sum(run) for is_up, run in groupby(steps, lambda step: step > 0) if is_up]
