route = input()
note = ""
letter = route[0]
count = 0
for step in route + ".":  # The full stop ends the last run.
    if step == letter:
        count += 1
    else:
        if count > 1:
            note += str(count)
        note += letter
        letter = step
        count = 1
print(note)
