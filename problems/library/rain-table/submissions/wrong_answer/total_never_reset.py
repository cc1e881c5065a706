# Sets the total to 0 only once, so each column includes those before it.
days, gauges = map(int, input().split())
table = [list(map(int, input().split())) for _ in range(days)]
print(*[sum(row) for row in table])
total = 0
for gauge in range(gauges):
    for row in table:
        total += row[gauge]
    print(total, end=" ")
print()
