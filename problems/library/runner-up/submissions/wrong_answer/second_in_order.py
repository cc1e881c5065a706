# Takes the second place of the sorted list, which is gold again when gold is shared.
input()
scores = sorted(map(int, input().split()))
print("none" if scores[0] == scores[-1] else scores[-2])
