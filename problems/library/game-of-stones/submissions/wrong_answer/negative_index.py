# Never checks that a move fits, so a negative index reads the far end of the table.
MOVES = (2, 3, 5)
MAX_STONES = 100

wins = [False] * (MAX_STONES + 1)
for n in range(MAX_STONES + 1):
    for take in MOVES:
        if not wins[n - take]:
            wins[n] = True

for _ in range(int(input())):
    print("First" if wins[int(input())] else "Second")
