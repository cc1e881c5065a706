# Counts each letter in the whole route, so separate runs are merged.
route = input()
note = ""
for step in route:
    if step not in note:
        if route.count(step) > 1:
            note += str(route.count(step))
        note += step
print(note)
