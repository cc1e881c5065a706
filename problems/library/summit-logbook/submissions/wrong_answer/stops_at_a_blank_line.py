# Takes the first blank line for the end of the file.
number = entries = 0
with open("logbook.txt") as file:
    while text := file.readline().strip():
        number += 1
        if not text.startswith("#"):
            print(f"{number}: {text}")
            entries += 1
print("entries:", entries)
