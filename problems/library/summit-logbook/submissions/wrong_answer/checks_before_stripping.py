# Checks the line before stripping it, so a line of spaces or an indented comment gets through.
entries = 0
with open("logbook.txt") as file:
    for number, line in enumerate(file, start=1):
        if line != "\n" and not line.startswith("#"):
            print(f"{number}: {line.strip()}")
            entries += 1
print("entries:", entries)
