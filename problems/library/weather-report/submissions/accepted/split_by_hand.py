summary = {}  # For each place: its count, lowest and highest so far.
with open("weather.csv") as file:
    file.readline()  # The header.
    for line in file:
        day, place, text = line.strip().split(",")
        temperature = int(text)
        count, lowest, highest = summary.get(place, (0, temperature, temperature))
        summary[place] = count + 1, min(lowest, temperature), max(highest, temperature)

with open("summary.csv", "w") as file:
    file.write("place,readings,lowest,highest\n")
    for place, (count, lowest, highest) in sorted(summary.items()):
        file.write(f"{place},{count},{lowest},{highest}\n")
