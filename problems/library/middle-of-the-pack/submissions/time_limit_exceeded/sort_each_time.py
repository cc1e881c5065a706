# Sorts all the times so far again for each runner.
from statistics import median


def middle_times(times):
    return [median(times[:count]) for count in range(1, len(times) + 1)]
