def sort_and_count(times):
    """The times in order, and the number of overtakings among them."""
    if len(times) == 1:
        return times, 0
    middle = len(times) // 2
    early, early_count = sort_and_count(times[:middle])
    late, late_count = sort_and_count(times[middle:])
    count = early_count + late_count
    ahead = 0  # How many of the late starters arrive before this early one.
    for time in early:
        while ahead < len(late) and late[ahead] < time:
            ahead += 1
        count += ahead
    return sorted(early + late), count


input()
print(sort_and_count(list(map(int, input().split())))[1])
