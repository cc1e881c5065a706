# Tries every departure of the slowest ferry, and there can be 10**12 of them.
n, last_minute = map(int, input().split())
periods = list(map(int, input().split()))
for minute in range(max(periods), last_minute + 1, max(periods)):
    if all(minute % period == 0 for period in periods):
        print(minute)
        break
else:
    print(-1)
