days, gauges = map(int, input().split())
table = []
for _ in range(days):
    table.append(list(map(int, input().split())))

day_totals = []
for row in table:
    day_totals.append(sum(row))
print(*day_totals)

gauge_totals = []
for gauge in range(gauges):
    total = 0
    for row in table:
        total += row[gauge]
    gauge_totals.append(total)
print(*gauge_totals)
