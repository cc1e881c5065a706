from itertools import accumulate

n = int(input())
paths = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    a, b, length = map(int, input().split())
    paths[a].append((b, length))
    paths[b].append((a, length))

place = {}  # How many huts the depth-first search entered before this one.
change = [0] * (n + 1)  # By how much the answer at each place exceeds the one before.
stack = [("enter", 1, 0)]
while stack:
    action, hut, length = stack.pop()
    if action == "enter":
        place[hut] = len(place)
        stack.append(("leave", hut, length))
        stack.extend(("enter", near, d) for near, d in paths[hut] if near not in place)
    else:
        first, after = place[hut], len(place)  # The places of this hut's subtree.
        size = after - first
        inside, outside = length * (n - size), length * size
        change[0] += outside
        change[first] += inside - outside
        change[after] += outside - inside

totals = list(accumulate(change))
print(*(totals[place[hut]] for hut in range(1, n + 1)))
