LARGEST = 100_000

input()
in_first = [False] * (LARGEST + 1)
for piece in input().split():
    in_first[int(piece)] = True
in_second = [False] * (LARGEST + 1)
for piece in input().split():
    in_second[int(piece)] = True

both, only_first, only_second = [], [], []
for number in range(1, LARGEST + 1):
    if in_first[number] and in_second[number]:
        both.append(str(number))
    elif in_first[number]:
        only_first.append(str(number))
    elif in_second[number]:
        only_second.append(str(number))
print("both:", " ".join(both) if both else "none")
print("first:", " ".join(only_first) if only_first else "none")
print("second:", " ".join(only_second) if only_second else "none")
