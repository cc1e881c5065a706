MOVES = (2, 3, 5)
MAX_STONES = 100

# wins[n] says whether the player about to move from n stones can force a win.
wins = [False] * (MAX_STONES + 1)
for n in range(MAX_STONES + 1):
    for take in MOVES:
        if take <= n and not wins[n - take]:
            wins[n] = True

for _ in range(int(input())):
    print("First" if wins[int(input())] else "Second")
