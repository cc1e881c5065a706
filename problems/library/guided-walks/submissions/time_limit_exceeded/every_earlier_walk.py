# For each walk, tries every earlier walk as the one before it.
walks = sorted(tuple(map(int, input().split())) for _ in range(int(input())))
best = [1] * len(walks)
for i in range(len(walks)):
    for j in range(i):
        if walks[j][1] <= walks[i][0]:
            best[i] = max(best[i], best[j] + 1)
print(max(best))
