# Makes all k moves, one by one.
n, k = map(int, input().split())
signs = list(map(int, input().split()))
here = 1
for _ in range(k):
    here = signs[here - 1]
print(here)
