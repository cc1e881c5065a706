# The loop stops at 99, so the entry for 100 is never filled in.
MOVES = (2, 3, 5)
MAX_STONES = 100

wins = [False] * (MAX_STONES + 1)
for n in range(MAX_STONES):
    for take in MOVES:
        if take <= n and not wins[n - take]:
            wins[n] = True

for _ in range(int(input())):
    print("First" if wins[int(input())] else "Second")
