# Goes back by 26 at most once, which is not enough for a large k.
k = int(input())
coded = ""
for c in input():
    if c.isalpha():
        number = ord(c) + k
        if ord(c.lower()) + k > ord("z"):
            number -= 26
        coded += chr(number)
    else:
        coded += c
print(coded)
