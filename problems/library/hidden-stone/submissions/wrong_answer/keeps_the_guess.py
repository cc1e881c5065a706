# Leaves the guessed marker in the range, so it never reaches the top marker.
low = 1
high = int(input())
for _ in range(20):
    guess = (low + high) // 2
    print(guess, flush=True)
    reply = input()
    if reply == "found":
        break
    if reply == "higher":
        low = guess
    else:
        high = guess
