# Writes the places in the order that they were first visited.
import csv

readings = {}
with open("weather.csv", newline="") as file:
    for row in csv.DictReader(file):
        readings.setdefault(row["place"], []).append(int(row["temperature"]))
with open("summary.csv", "w") as file:
    print("place,readings,lowest,highest", file=file)
    for place in readings:
        values = readings[place]
        print(place, len(values), min(values), max(values), sep=",", file=file)
