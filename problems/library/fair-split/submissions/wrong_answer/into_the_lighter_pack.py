# Gives each item, from the heaviest down, to the pack that is lighter so far.
n = int(input())
first = second = 0
for weight in sorted(map(int, input().split()), reverse=True):
    if first <= second:
        first += weight
    else:
        second += weight
print(abs(first - second))
