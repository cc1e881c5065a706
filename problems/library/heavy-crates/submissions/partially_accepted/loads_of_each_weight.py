# Counts the loads of each weight that occurs, which is enough for subtasks 1 and 2.
n, limit = map(int, input().split())
loads = {0: 1}
for crate in map(int, input().split()):
    for total, count in list(loads.items()):
        if total + crate <= limit:
            loads[total + crate] = loads.get(total + crate, 0) + count
print(sum(loads.values()))
