input()  # The list knows its own length, so n is not needed.
heights = list(map(int, input().split()))
highest = max(heights)
print(highest, heights.index(highest) + 1)
