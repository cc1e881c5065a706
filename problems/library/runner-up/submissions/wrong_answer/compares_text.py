# Never converts the scores, so "9" beats "10".
input()
scores = input().split()
others = [score for score in scores if score != max(scores)]
print(max(others) if others else "none")
