# Assumes that the loop leads back to crossing 1.
n, k = map(int, input().split())
signs = list(map(int, input().split()))
path = []
seen = set()
here = 1
while here not in seen:
    seen.add(here)
    path.append(here)
    here = signs[here - 1]
print(path[k % len(path)])
