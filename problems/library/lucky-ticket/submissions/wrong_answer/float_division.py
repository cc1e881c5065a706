# Divides with /, and a float loses the last digits of a long number.
n = int(input())
odd = 0
even = 0
while n > 0:
    digit = n % 10
    if digit % 2 == 1:
        odd += digit
    else:
        even += digit
    n = int(n / 10)
print(odd, even)
if odd == even:
    print("lucky")
else:
    print("ordinary")
