days, gauges = map(int, input().split())
day_totals = [0] * days
gauge_totals = [0] * gauges
for day in range(days):
    pieces = input().split()
    for gauge in range(gauges):
        rain = int(pieces[gauge])
        day_totals[day] += rain
        gauge_totals[gauge] += rain
print(*day_totals)
print(*gauge_totals)
