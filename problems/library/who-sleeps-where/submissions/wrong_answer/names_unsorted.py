# Sorts the rooms, but leaves the names in the order of arrival.
rooms = {}
for _ in range(int(input())):
    name = input()
    rooms.setdefault(int(input()), []).append(name)
for room in sorted(rooms):
    print(f"{room}:", *rooms[room])
