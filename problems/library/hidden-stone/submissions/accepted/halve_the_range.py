low = 1
high = int(input())
while True:
    guess = (low + high) // 2
    print(guess, flush=True)
    reply = input()
    if reply == "found":
        break
    if reply == "higher":
        low = guess + 1
    else:
        high = guess - 1
