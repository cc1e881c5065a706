with open("logbook.txt") as file:
    lines = file.read().splitlines()

report = []
for index in range(len(lines)):
    words = lines[index].split()
    if words and words[0][0] != "#":  # The first character of the first word.
        report.append(f"{index + 1}: {lines[index].strip()}")
report.append(f"entries: {len(report)}")
print("\n".join(report))
