rooms = {}
for _ in range(int(input())):
    name = input()
    room = int(input())
    if room not in rooms:
        rooms[room] = []
    rooms[room].append(name)
for room in sorted(rooms):
    print(f"{room}:", *sorted(rooms[room]))
