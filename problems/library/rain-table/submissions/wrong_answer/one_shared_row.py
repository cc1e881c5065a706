# Makes the table with *, so all of its rows are the same list.
days, gauges = map(int, input().split())
table = [[0] * gauges] * days
for day in range(days):
    for gauge, piece in enumerate(input().split()):
        table[day][gauge] = int(piece)
print(*[sum(row) for row in table])
print(*[sum(row[gauge] for row in table) for gauge in range(gauges)])
