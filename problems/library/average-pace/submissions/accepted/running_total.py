n = int(input())
times = list(map(int, input().split()))
total = 0
for minutes in times:
    total += minutes
print(total / n)
