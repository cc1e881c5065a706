n = int(input())
names = sorted(input() for _ in range(n))
best_name = ""
best_count = 0
start = 0  # Where the current group of equal names begins.
for i in range(n):
    if names[i] != names[start]:
        start = i
    if i - start + 1 > best_count:
        best_name = names[i]
        best_count = i - start + 1
print(best_name, best_count)
