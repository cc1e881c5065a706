age = int(input())
hour = int(input())
adult = 18 <= age <= 64
quiet = hour < 10 or hour > 13
if age <= 5:
    print(0)
elif adult and quiet:
    print(12)
elif adult:
    print(15)
elif quiet:
    print(7)
else:
    print(10)
