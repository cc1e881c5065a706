# Accepts a roller only if its length divides that of the piece.
n = int(input())
border = input()
overlap = [0]
length = 0
for letter in border[1:]:
    while length and border[length] != letter:
        length = overlap[length - 1]
    if border[length] == letter:
        length += 1
    overlap.append(length)
rollers = []
for i, length in enumerate(overlap, start=1):
    rollers.append(i - length if i % (i - length) == 0 else i)
print(" ".join(map(str, rollers)))
