year = int(input())
month = int(input())
leap = year % 400 == 0 or (year % 4 == 0 and year % 100 != 0)
if month == 2:
    if leap:
        print(29)
    else:
        print(28)
elif month in (4, 6, 9, 11):
    print(30)
else:
    print(31)
