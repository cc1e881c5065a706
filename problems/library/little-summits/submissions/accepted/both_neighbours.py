n = int(input())
heights = list(map(int, input().split()))
summits = []
for i in range(1, n - 1):
    if heights[i] > heights[i - 1] and heights[i] > heights[i + 1]:
        summits.append(i + 1)
if summits:
    print(*summits)
else:
    print("none")
