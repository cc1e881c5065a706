from graphlib import CycleError, TopologicalSorter


def plan_chores(n, rules):
    sorter = TopologicalSorter({chore: [] for chore in range(n)})
    for before, after in rules:
        sorter.add(after, before)
    try:
        sorter.prepare()
    except CycleError:
        return None

    is_ready = bytearray(n)
    plan = []
    for _ in range(n):
        for chore in sorter.get_ready():  # Only those that have just become ready.
            is_ready[chore] = 1
        smallest = is_ready.index(1)
        is_ready[smallest] = 0
        sorter.done(smallest)
        plan.append(smallest)
    return plan
