# Stores a pack before looking for its partner, so it can be paired with itself.
n, target = map(int, input().split())
seen = {}
for number, weight in enumerate(map(int, input().split()), start=1):
    seen[weight] = number
    if target - weight in seen:
        print(seen[target - weight], number)
        break
else:
    print("none")
