# Never converts the numbers, so 100 sorts before 20.
input()
first = set(input().split())
second = set(input().split())
print("both:", *sorted(first & second) or ["none"])
print("first:", *sorted(first - second) or ["none"])
print("second:", *sorted(second - first) or ["none"])
