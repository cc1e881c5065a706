# Weighs half against half, which takes too many weighings.
suspects = range(1, int(input()) + 1)
while len(suspects) > 1:
    k = len(suspects) // 2
    groups = {"left": suspects[:k], "right": suspects[k : 2 * k], "equal": suspects[2 * k :]}
    print("?", k, *groups["left"], *groups["right"], flush=True)
    suspects = groups[input()]
print("!", suspects[0], flush=True)
