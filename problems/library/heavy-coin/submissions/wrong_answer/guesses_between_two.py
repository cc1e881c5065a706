# Stops when two coins are left, and names the first of them.
suspects = range(1, int(input()) + 1)
while len(suspects) > 2:
    k = (len(suspects) + 2) // 3
    groups = {"left": suspects[:k], "right": suspects[k : 2 * k], "equal": suspects[2 * k :]}
    print("?", k, *groups["left"], *groups["right"], flush=True)
    suspects = groups[input()]
print("!", suspects[0], flush=True)
