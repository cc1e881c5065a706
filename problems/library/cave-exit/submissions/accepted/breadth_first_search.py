from collections import deque

h, w = map(int, input().split())
floor = set()
for row in range(1, h + 1):
    for column, square in enumerate(input(), start=1):
        if square == ".":
            floor.add((row, column))
start = tuple(map(int, input().split()))
ladder = tuple(map(int, input().split()))

distance = {start: 0}
queue = deque([start])
while queue:
    row, column = queue.popleft()
    for near in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
        if near in floor and near not in distance:
            distance[near] = distance[row, column] + 1
            queue.append(near)
print(distance.get(ladder, -1))
