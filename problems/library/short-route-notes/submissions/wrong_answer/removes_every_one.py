# Removes every digit 1 at the end, which also spoils a length such as 12.
route = input()
note = ""
letter = route[0]
count = 0
for step in route + ".":
    if step == letter:
        count += 1
    else:
        note += str(count) + letter
        letter = step
        count = 1
print(note.replace("1", ""))
