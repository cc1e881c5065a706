from itertools import accumulate

n, m = map(int, input().split())
change = [0] * (n + 1)  # change[i] is the total of house i + 1 minus that of the house before it.
for _ in range(m):
    first, last, shovels = map(int, input().split())
    change[first - 1] += shovels
    change[last] -= shovels
print(" ".join(map(str, accumulate(change[:n]))))
