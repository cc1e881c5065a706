route = input()
start = 0
while start < len(route):
    end = start + 1
    while end < len(route) and route[end] == route[start]:
        end += 1
    if end - start > 1:
        print(end - start, end="")
    print(route[start], end="")
    start = end
print()
