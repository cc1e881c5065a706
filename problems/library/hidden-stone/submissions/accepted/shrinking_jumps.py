n = int(input())
below = 0  # The stone is always higher than this marker.
for power in range(19, -1, -1):
    guess = below + 2**power
    if guess > n:
        continue
    print(guess, flush=True)
    reply = input()
    if reply == "found":
        break
    if reply == "higher":
        below = guess
