# Adds up all the squares of each patch.
h, w, q = map(int, input().split())
field = [list(map(int, input().split())) for _ in range(h)]
for _ in range(q):
    top, left, bottom, right = map(int, input().split())
    print(sum(sum(row[left - 1 : right]) for row in field[top - 1 : bottom]))
