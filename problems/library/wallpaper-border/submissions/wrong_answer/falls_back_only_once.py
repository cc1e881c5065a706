# Falls back with `if` instead of `while`, so it tries only one shorter overlap.
n = int(input())
border = input()
overlap = [0]
length = 0
for letter in border[1:]:
    if length and border[length] != letter:
        length = overlap[length - 1]
    if border[length] == letter:
        length += 1
    overlap.append(length)
print(" ".join(str(i + 1 - overlap[i]) for i in range(n)))
