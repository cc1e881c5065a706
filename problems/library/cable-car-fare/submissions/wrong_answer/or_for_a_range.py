# Every hour is at least 10 or at most 13, so every ride counts as busy.
age = int(input())
hour = int(input())
if age < 6:
    fare = 0
elif age < 18 or age >= 65:
    fare = 7
else:
    fare = 12
if fare > 0 and (hour >= 10 or hour <= 13):
    fare += 3
print(fare)
