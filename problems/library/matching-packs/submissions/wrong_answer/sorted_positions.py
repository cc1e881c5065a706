# Prints positions in the sorted list instead of the packs' numbers.
n, target = map(int, input().split())
seen = {}
for number, weight in enumerate(sorted(map(int, input().split())), start=1):
    if target - weight in seen:
        print(seen[target - weight], number)
        break
    seen[weight] = number
else:
    print("none")
