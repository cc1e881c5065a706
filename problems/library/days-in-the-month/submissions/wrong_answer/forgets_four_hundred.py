# Forgets that a year divisible by 400 is a leap year.
year = int(input())
month = int(input())
if month == 2 and year % 4 == 0 and year % 100 != 0:
    print(29)
elif month == 2:
    print(28)
elif month in (4, 6, 9, 11):
    print(30)
else:
    print(31)
