import csv

readings = {}
with open("weather.csv", newline="") as file:
    for row in csv.DictReader(file):
        place = row["place"]
        if place not in readings:
            readings[place] = []
        readings[place].append(int(row["temperature"]))

with open("summary.csv", "w", newline="") as file:
    writer = csv.writer(file)
    writer.writerow(["place", "readings", "lowest", "highest"])
    for place in sorted(readings):
        values = readings[place]
        writer.writerow([place, len(values), min(values), max(values)])
