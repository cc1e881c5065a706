import sys

n = int(sys.stdin.readline())
paths = [{} for _ in range(n + 1)]
for _ in range(n - 1):
    u, v, length = map(int, sys.stdin.readline().split())
    paths[u][v] = length
    paths[v][u] = length

deepest = [0] * (n + 1)  # The longest trail from each camp into the removed part.
leaves = [camp for camp in range(1, n + 1) if len(paths[camp]) == 1]
longest = 0
for _ in range(n - 1):
    leaf = leaves.pop()
    camp, length = paths[leaf].popitem()
    del paths[camp][leaf]
    branch = deepest[leaf] + length
    longest = max(longest, deepest[camp] + branch)
    deepest[camp] = max(deepest[camp], branch)
    if len(paths[camp]) == 1:
        leaves.append(camp)
print(longest)
