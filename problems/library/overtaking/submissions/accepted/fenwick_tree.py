input()
times = list(map(int, input().split()))
slowest_first = sorted(set(times), reverse=True)
rank = {time: place for place, time in enumerate(slowest_first, start=1)}


def add_cyclist(place):
    while place < len(tree):
        tree[place] += 1
        place += place & -place


def cyclists_up_to(place):
    total = 0
    while place:
        total += tree[place]
        place -= place & -place
    return total


tree = [0] * (len(rank) + 1)
count = 0
for time in times:
    count += cyclists_up_to(rank[time] - 1)
    add_cyclist(rank[time])
print(count)
