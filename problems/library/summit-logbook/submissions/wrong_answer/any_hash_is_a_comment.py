# Skips a line with a # anywhere in it.
entries = 0
with open("logbook.txt") as file:
    for number, line in enumerate(file, start=1):
        if line.strip() and "#" not in line:
            print(f"{number}: {line.strip()}")
            entries += 1
print("entries:", entries)
