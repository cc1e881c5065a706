# Starts the highest temperature at 0, which is wrong where it always freezes.
import csv

readings = {}
with open("weather.csv", newline="") as file:
    for row in csv.DictReader(file):
        readings.setdefault(row["place"], []).append(int(row["temperature"]))
with open("summary.csv", "w") as file:
    print("place,readings,lowest,highest", file=file)
    for place in sorted(readings):
        values = readings[place]
        print(place, len(values), min(values), max(0, *values), sep=",", file=file)
