# Prints each set in whatever order it comes.
input()
first = set(map(int, input().split()))
second = set(map(int, input().split()))
print("both:", *first & second or ["none"])
print("first:", *first - second or ["none"])
print("second:", *second - first or ["none"])
