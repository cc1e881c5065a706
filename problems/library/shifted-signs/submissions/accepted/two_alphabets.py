k = int(input()) % 26
plain = "abcdefghijklmnopqrstuvwxyz"
moved = plain[k:] + plain[:k]
plain += plain.upper()
moved += moved.upper()

for c in input():
    position = plain.find(c)  # This is -1 if c is not a letter.
    if position == -1:
        print(c, end="")
    else:
        print(moved[position], end="")
print()
