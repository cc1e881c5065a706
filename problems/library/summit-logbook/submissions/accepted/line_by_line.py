entries = 0
with open("logbook.txt") as file:
    for number, line in enumerate(file, start=1):
        text = line.strip()
        if text != "" and not text.startswith("#"):
            print(f"{number}: {text}")
            entries += 1
print("entries:", entries)
