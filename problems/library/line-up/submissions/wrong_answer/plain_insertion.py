# Moves each new pony forward one place at a time, which takes too many races.
n = int(input())
line = []
for pony in range(1, n + 1):
    place = len(line)
    while place > 0:
        print("?", pony, line[place - 1], flush=True)
        if int(input()) != pony:
            break
        place -= 1
    line.insert(place, pony)
print("!", *line, flush=True)
