# Goes on from the last roller, but checks it against the whole piece each time.
n = int(input())
border = input()
roller = 1
rollers = []
for i in range(1, n + 1):
    while any(border[j] != border[j - roller] for j in range(roller, i)):
        roller += 1
    rollers.append(roller)
print(" ".join(map(str, rollers)))
