# Takes every fourth year for a leap year, even 2100.
year = int(input())
month = int(input())
if month == 2 and year % 4 == 0:
    print(29)
elif month == 2:
    print(28)
elif month in (4, 6, 9, 11):
    print(30)
else:
    print(31)
