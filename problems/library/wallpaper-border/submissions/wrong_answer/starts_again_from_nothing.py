# Drops the whole overlap after a mismatch, although a shorter one may still go on.
n = int(input())
border = input()
length = 0
rollers = [1]
for i in range(1, n):
    if border[length] != border[i]:
        length = 0
    if border[length] == border[i]:
        length += 1
    rollers.append(i + 1 - length)
print(" ".join(map(str, rollers)))
