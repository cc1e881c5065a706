# Searches the whole list for the lightest item, again and again.
n, room = map(int, input().split())
weights = list(map(int, input().split()))
while weights and min(weights) <= room:
    room -= min(weights)
    weights.remove(min(weights))
print(n - len(weights))
