# Collects the names in a set, which drops a second guest of the same name.
rooms = {}
for _ in range(int(input())):
    name = input()
    rooms.setdefault(int(input()), set()).add(name)
for room in sorted(rooms):
    print(f"{room}:", *sorted(rooms[room]))
