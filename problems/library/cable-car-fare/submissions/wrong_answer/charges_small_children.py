# Adds the extra charge to a free ride too.
age = int(input())
hour = int(input())
if age < 6:
    fare = 0
elif age < 18 or age >= 65:
    fare = 7
else:
    fare = 12
if 10 <= hour <= 13:
    fare += 3
print(fare)
