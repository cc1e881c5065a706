n = int(input())
line = []
for pony in range(1, n + 1):
    low, high = 0, len(line)  # The first and the last place where this pony may belong.
    while low < high:
        middle = (low + high) // 2
        print("?", pony, line[middle], flush=True)
        if int(input()) == pony:
            high = middle
        else:
            low = middle + 1
    line.insert(low, pony)
print("!", *line, flush=True)
