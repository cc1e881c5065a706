# Searches a whole list for every number.
input()
first = list(map(int, input().split()))
second = list(map(int, input().split()))
print("both:", *sorted({x for x in first if x in second}) or ["none"])
print("first:", *sorted({x for x in first if x not in second}) or ["none"])
print("second:", *sorted({x for x in second if x not in first}) or ["none"])
