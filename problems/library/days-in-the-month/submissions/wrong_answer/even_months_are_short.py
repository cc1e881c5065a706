# Gives every even month after February 30 days, which is wrong from August on.
year = int(input())
month = int(input())
if month == 2 and (year % 400 == 0 or (year % 4 == 0 and year % 100 != 0)):
    print(29)
elif month == 2:
    print(28)
elif month % 2 == 0:
    print(30)
else:
    print(31)
