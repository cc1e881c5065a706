# Looks at every pair, which is enough for subtask 1 only.
input()
times = list(map(int, input().split()))
count = 0
for i, time in enumerate(times):
    count += len([earlier for earlier in times[:i] if earlier > time])
print(count)
