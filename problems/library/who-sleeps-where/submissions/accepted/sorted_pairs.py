pairs = []
for _ in range(int(input())):
    name = input()
    pairs.append((int(input()), name))
pairs.sort()

lines = []
last_room = 0  # No room has this number.
for room, name in pairs:
    if room != last_room:
        lines.append(f"{room}:")
        last_room = room
    lines[-1] += " " + name
for line in lines:
    print(line)
