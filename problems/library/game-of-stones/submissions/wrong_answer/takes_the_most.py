# Assumes that both players always take as many stones as they can.
for _ in range(int(input())):
    n = int(input())
    turns = 0
    while n >= 2:
        n -= max(take for take in (2, 3, 5) if take <= n)
        turns += 1
    print("First" if turns % 2 == 1 else "Second")
