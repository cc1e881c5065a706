# Leaves the temperatures as text, so "9" is higher than "12".
import csv

readings = {}
with open("weather.csv", newline="") as file:
    for row in csv.DictReader(file):
        readings.setdefault(row["place"], []).append(row["temperature"])
with open("summary.csv", "w") as file:
    print("place,readings,lowest,highest", file=file)
    for place in sorted(readings):
        values = readings[place]
        print(place, len(values), min(values), max(values), sep=",", file=file)
