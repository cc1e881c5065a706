year = int(input())
month = int(input())
if month == 2:
    days = 28
    if year % 4 == 0:
        days += 1
    if year % 100 == 0:
        days -= 1
    if year % 400 == 0:
        days += 1
elif month <= 7:
    days = 30 + month % 2  # Up to July, the odd months are long.
else:
    days = 31 - month % 2  # From August on, the even months are long.
print(days)
