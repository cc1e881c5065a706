counts = {}
for _ in range(int(input())):
    name = input()
    counts[name] = counts.get(name, 0) + 1

# Of several names with the highest count, max returns the first that it meets.
best = max(sorted(counts), key=counts.get)
print(best, counts[best])
