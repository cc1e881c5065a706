# Makes the whole sign small first, so the capitals are lost.
k = int(input())
coded = ""
for c in input().lower():
    if "a" <= c <= "z":
        coded += chr(ord("a") + (ord(c) - ord("a") + k) % 26)
    else:
        coded += c
print(coded)
