# Looks at every earlier camp: quadratic time, enough for subtask 1.
n = int(input())
heights = list(map(int, input().split()))
nights = [1] * n
for i in range(n):
    for j in range(i):
        if heights[j] < heights[i]:
            nights[i] = max(nights[i], nights[j] + 1)
print(max(nights))
