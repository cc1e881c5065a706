# Keeps a count for each different time, which is enough for subtasks 1 and 2.
input()
seen = {}
count = 0
for time in map(int, input().split()):
    count += sum(cyclists for other, cyclists in seen.items() if other > time)
    seen[time] = seen.get(time, 0) + 1
print(count)
