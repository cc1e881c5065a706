# Rounds the third down, which leaves too many coins on the table and can cost an eighth weighing.
suspects = range(1, int(input()) + 1)
while len(suspects) > 1:
    k = max(1, len(suspects) // 3)
    groups = {"left": suspects[:k], "right": suspects[k : 2 * k], "equal": suspects[2 * k :]}
    print("?", k, *groups["left"], *groups["right"], flush=True)
    suspects = groups[input()]
print("!", suspects[0], flush=True)
