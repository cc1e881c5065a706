# Takes the remainder even when the walk ends before the loop.
n, k = map(int, input().split())
signs = list(map(int, input().split()))
path = []
first_visit = {}
here = 1
while here not in first_visit:
    first_visit[here] = len(path)
    path.append(here)
    here = signs[here - 1]
lead_in = first_visit[here]
print(path[lead_in + (k - lead_in) % (len(path) - lead_in)])
