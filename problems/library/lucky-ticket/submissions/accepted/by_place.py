n = int(input())
total = 0
odd = 0
for place in range(19):  # The number has at most 19 digits.
    digit = n // 10**place % 10
    total += digit
    if digit % 2 == 1:
        odd += digit
print(odd, total - odd)
if 2 * odd == total:
    print("lucky")
else:
    print("ordinary")
