slope = int(input())
colours = ["green", "blue", "red", "black"]
reached = 0
for step in [10, 25, 40]:
    if slope >= step:
        reached += 1
print(colours[reached])
