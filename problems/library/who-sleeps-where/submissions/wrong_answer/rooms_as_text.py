# Leaves the room numbers as text, so 12 sorts before 3.
rooms = {}
for _ in range(int(input())):
    name = input()
    rooms.setdefault(input(), []).append(name)
for room in sorted(rooms):
    print(f"{room}:", *sorted(rooms[room]))
