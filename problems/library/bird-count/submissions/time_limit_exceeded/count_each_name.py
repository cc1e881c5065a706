# Reads the whole list again for every name.
names = [input() for _ in range(int(input()))]
best = max(sorted(names), key=names.count)
print(best, names.count(best))
