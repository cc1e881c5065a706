n = int(input())
border = input()
overlap = [0]  # overlap[i] is the longest start of border[: i + 1] that ends it and is shorter.
length = 0
for letter in border[1:]:
    while length and border[length] != letter:
        length = overlap[length - 1]
    if border[length] == letter:
        length += 1
    overlap.append(length)
print(" ".join(str(i + 1 - overlap[i]) for i in range(n)))
