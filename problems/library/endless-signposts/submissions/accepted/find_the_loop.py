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
loop = len(path) - lead_in
if k >= len(path):
    k = lead_in + (k - lead_in) % loop
print(path[k])
