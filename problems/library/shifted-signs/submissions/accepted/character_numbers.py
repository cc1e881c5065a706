k = int(input())
coded = ""
for c in input():
    if "a" <= c <= "z":
        coded += chr(ord("a") + (ord(c) - ord("a") + k) % 26)
    elif "A" <= c <= "Z":
        coded += chr(ord("A") + (ord(c) - ord("A") + k) % 26)
    else:
        coded += c
print(coded)
