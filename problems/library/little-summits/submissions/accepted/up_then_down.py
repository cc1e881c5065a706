input()
heights = list(map(int, input().split()))
summits = []
previous = heights[0]
went_up = False
for post, height in enumerate(heights, start=1):
    if went_up and height < previous:
        summits.append(str(post - 1))
    went_up = height > previous
    previous = height
print(" ".join(summits) if summits else "none")
