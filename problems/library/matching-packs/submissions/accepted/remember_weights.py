n, target = map(int, input().split())
weights = list(map(int, input().split()))
seen = {}  # The number of an earlier pack of each weight.
for number, weight in enumerate(weights, start=1):
    if target - weight in seen:
        print(seen[target - weight], number)
        break
    seen[weight] = number
else:  # Runs only if the loop ended without a break.
    print("none")
