# Spares only spaces, so digits and marks are turned into letters.
k = int(input())
coded = ""
for c in input():
    if c == " ":
        coded += c
    elif c.isupper():
        coded += chr(ord("A") + (ord(c) - ord("A") + k) % 26)
    else:
        coded += chr(ord("a") + (ord(c) - ord("a") + k) % 26)
print(coded)
